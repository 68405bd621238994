package io.hermes.runtime.execute;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Sends a batch in groups: calls that go to the same place travel together, and share an outcome. */
public final class Destinations {
    private Destinations() {}

    private record Addressed<P>(Call call, P place) {}

    private record Group(List<Call> calls, CompletableFuture<Outcome> outcome) {}

    /** A call whose place cannot be rendered fails alone. Cancellation is passed on. */
    public static <P> CompletableFuture<List<Outcome>> run(
            List<Call> calls, Function<Call, P> place, BiFunction<P, List<Call>, CompletableFuture<Outcome>> send) {
        return Rounds.run(
                calls,
                call -> new Addressed<>(call, place.apply(call)),
                (first, second) -> first.place().equals(second.place()),
                round -> send(round, send));
    }

    private static <P> List<CompletableFuture<Outcome>> send(
            List<Addressed<P>> round, BiFunction<P, List<Call>, CompletableFuture<Outcome>> send) {
        Map<P, Group> groups = new LinkedHashMap<>();
        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>(round.size());
        for (Addressed<P> each : round) {
            Group group = groups.computeIfAbsent(
                    each.place(), first -> new Group(new ArrayList<>(), new CompletableFuture<>()));
            group.calls().add(each.call());
            outcomes.add(group.outcome());
        }
        groups.forEach((to, group) -> {
            try {
                link(send.apply(to, group.calls()), group.outcome());
            } catch (TemplateException e) {
                group.outcome().complete(Outcome.failed(e));
            }
        });
        return outcomes;
    }

    /** A key for the whole group, which holds for as long as its calls are the same. */
    public static String idempotencyKey(List<Call> calls) {
        return calls.size() == 1
                ? calls.get(0).idempotencyKey()
                : UUID.nameUUIDFromBytes(String.join(" ", Lists.transform(calls, Call::idempotencyKey))
                                .getBytes(UTF_8))
                        .toString();
    }

    private static void link(CompletableFuture<Outcome> work, CompletableFuture<Outcome> awaited) {
        var unused = work.whenComplete((outcome, failure) -> {
            if (failure == null) {
                awaited.complete(outcome);
            } else {
                awaited.completeExceptionally(failure);
            }
        });
        var unusedToo = awaited.whenComplete((outcome, failure) -> work.cancel(true));
    }
}
