package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.hash.HashCode;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Quotations;
import io.hermes.rules.explain.SafeText;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.store.Erasures;
import io.hermes.runtime.store.StoredEvent;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the events that were made from others, and so must be erased with them. */
final class DerivedEvents {
    // The alert is raised just after the call has ended.
    private static final long ALERT_WITHIN_MILLIS = 5_000;
    private static final int BODIES_AT_ONCE = 8;

    private final Erasures erasures;

    DerivedEvents(Erasures erasures) {
        this.erasures = erasures;
    }

    List<UUID> of(List<UUID> events) {
        return Stream.concat(erasures.children(events).stream(), quotingAlerts(events))
                .toList();
    }

    /**
     * Other events' children that hold one of these whole, copied from an envelope or from a batch's answer. Ask before
     * the events are erased.
     */
    List<UUID> quoting(List<UUID> events) {
        List<UUID> children = erasures.children(erasures.readers(events));
        if (children.isEmpty()) {
            return List.of();
        }
        Set<HashCode> erased = read(events).map(Quotations::of).collect(Collectors.toSet());
        return Lists.partition(children, BODIES_AT_ONCE).stream()
                .flatMap(page -> erasures.read(page).stream())
                .filter(child -> quotes(child, erased))
                .map(StoredEvent::ref)
                .toList();
    }

    private boolean quotes(StoredEvent child, Set<HashCode> erased) {
        Set<HashCode> quoted = Sets.intersection(Quotations.in(child.event().body()), erased);
        // A parent whose own body is the same has quoted only itself.
        return !quoted.isEmpty()
                && read(List.of(requireNonNull(child.parent())))
                        .noneMatch(own -> quoted.equals(Set.of(Quotations.of(own))));
    }

    private Stream<Body> read(List<UUID> events) {
        return Lists.partition(events, BODIES_AT_ONCE).stream()
                .flatMap(page -> erasures.read(page).stream())
                .map(stored -> stored.event().body());
    }

    /** The first release quoted the target's answer when a circuit opened. */
    private Stream<UUID> quotingAlerts(List<UUID> events) {
        return erasures.failures(events).stream()
                .flatMap(failure -> Stream.of(-ALERT_WITHIN_MILLIS, ALERT_WITHIN_MILLIS)
                        .map(margin -> Alerts.circuitOpenedId(failure.executor(), failure.endedAt() + margin)))
                .distinct()
                .flatMap(id -> erasures.withId(Rules.ALERTS, id).stream())
                .filter(alert -> SafeText.quotesAnAnswer(alert.event()))
                .map(StoredEvent::ref);
    }
}
