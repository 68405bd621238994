package io.hermes.runtime.deliver;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.sql.Database;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the engine close the deliveries that were cancelled during a call, once the call or its lease has ended. */
final class CancelledCallCloser {
    private static final Logger LOG = LoggerFactory.getLogger(CancelledCallCloser.class);
    private static final int PAGE = 200;
    private static final Filter AWAITING_CALLS =
            Filter.parse(Map.of("status", "cancelled", "reason", Delivery.CANCELLED_DURING_CALL), Instant.EPOCH);

    private final Database database;
    private final Clock clock;
    private final Dispatcher dispatcher;
    private final Deliveries deliveries;
    private final History history;

    CancelledCallCloser(Database database, Clock clock, Dispatcher dispatcher) {
        this.database = database;
        this.clock = clock;
        this.dispatcher = dispatcher;
        deliveries = new Deliveries(database, clock);
        history = new History(
                database, new Counters(database), () -> dispatcher.rules().rules());
    }

    /** This pod is done with leases that it no longer held, perhaps because they were cancelled. */
    void leasesEnded(List<Delivery> leases) {
        Set<Long> fences = leases.stream().map(Delivery::fence).collect(Collectors.toSet());
        try {
            close(
                    deliveries.ofEvents(leases.stream().map(Delivery::event).collect(Collectors.toSet())).stream()
                            .filter(delivery -> fences.contains(delivery.twin().fence())),
                    fences);
            closeFollowers(leases);
        } catch (RuntimeException e) {
            LOG.warn("cannot close cancelled calls before their leases end: {}", e.getMessage());
        }
    }

    /** For those whose owners have vanished, or run an earlier release. */
    void closeOverdue() {
        for (RefRange rest = RefRange.of(AWAITING_CALLS); rest != null; ) {
            Page<ListedEvent> page = history.search(AWAITING_CALLS, rest, PAGE);
            close(
                    page.items().stream()
                            .flatMap(event -> event.deliveries().stream())
                            .filter(delivery -> delivery.dueAt() <= clock.millis()),
                    Set.of());
            UUID next = page.next();
            rest = next == null ? null : rest.beyond(next);
        }
    }

    private void close(Stream<Delivery> candidates, Set<Long> endedLeases) {
        corrections()
                .apply(
                        candidates
                                .filter(Delivery::awaitsCall)
                                .map(Delivery::event)
                                .distinct()
                                .toList(),
                        subject -> decide(subject, new Input.LeasesEnded(endedLeases)));
    }

    private void closeFollowers(List<Delivery> late) {
        ListMultimap<UUID, Delivery> sent = Multimaps.index(
                late.stream()
                        .filter(delivery -> delivery.state() == State.BLOCKED)
                        .toList(),
                Delivery::event);
        if (!sent.isEmpty()) {
            corrections()
                    .apply(
                            List.copyOf(sent.keySet()),
                            subject -> decide(subject, new Input.FollowersEnded(sent.get(subject.ref()))));
        }
    }

    private Decision decide(Subject subject, Input input) {
        return Engine.decide(subject, dispatcher.rules(), Circuit.CLOSED, input, clock.millis());
    }

    private Corrections corrections() {
        return new Corrections(
                database,
                clock,
                dispatcher,
                dispatcher.pageBytes(),
                () -> dispatcher.rules().rules());
    }
}
