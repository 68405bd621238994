package io.hermes.runtime.deliver;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.explain.SafeText;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.store.Erasures;
import io.hermes.runtime.store.StoredEvent;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds the events that were made from others, and so must be erased with them. */
final class DerivedEvents {
    // The alert is raised just after the call has ended.
    private static final long ALERT_WITHIN_MILLIS = 5_000;

    private final Erasures erasures;

    DerivedEvents(Erasures erasures) {
        this.erasures = erasures;
    }

    List<UUID> of(List<UUID> events) {
        return Stream.concat(erasures.children(events).stream(), quotingAlerts(events))
                .toList();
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
