package io.hermes.connectors.amqp;

import static java.util.Objects.requireNonNull;

import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A batch for one exchange. It decides which messages are published together, before their confirms are waited for. */
final class Publications {
    private final List<Publication> all = new ArrayList<>();
    private final Set<Long> heldUp = new HashSet<>();
    private int firstOpen;

    Publications(List<Outgoing> messages) {
        messages.forEach(message -> all.add(new Publication(all.size(), message)));
    }

    /**
     * Gives the next run of messages without an outcome, or none at the end. A message that may be too large goes alone, so
     * that its refusal leaves no other in doubt.
     *
     * @param singlyBefore the index before which every message goes alone
     */
    List<Publication> next(int singlyBefore, int largestTaken) {
        List<Publication> run = new ArrayList<>();
        for (Publication each : all.subList(firstOpen, all.size())) {
            Call.Turn turn = each.message().turn();
            if (turn != null && heldUp.contains(turn.queue())) {
                each.end(Outcome.HELD_BACK);
            }
            Outcome outcome = each.outcome();
            if (outcome == null) {
                if (each.index() < singlyBefore || each.message().body().length > largestTaken) {
                    return run.isEmpty() ? List.of(each) : run;
                }
                run.add(each);
            } else if (run.isEmpty()) {
                firstOpen++;
                if (turn != null && turn.isHeldUpBy(outcome)) {
                    heldUp.add(turn.queue());
                }
            }
        }
        return run;
    }

    void endRest(Outcome outcome) {
        all.forEach(each -> each.end(outcome));
    }

    List<Outcome> outcomes() {
        return all.stream().map(each -> requireNonNull(each.outcome())).toList();
    }
}
