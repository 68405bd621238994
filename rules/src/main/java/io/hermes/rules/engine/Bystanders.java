package io.hermes.rules.engine;

import io.hermes.rules.manifest.NamespaceScope;
import java.util.List;

/**
 * Another namespace's delivery that has been its event's only one. The store counts such a delivery without a look at
 * others, so it must be marked before a request adds one beside it.
 */
public record Bystanders(List<Delivery> alone) {
    public static Bystanders of(List<Delivery> all, NamespaceScope scope) {
        return new Bystanders(all.stream()
                .filter(delivery -> !scope.owns(delivery.task().route())
                        && !delivery.origin().shared())
                .toList());
    }

    /** The decision, unless marking would take a lease from under a call. */
    public Decision allow(Decision decision) {
        return !decision.added().isEmpty()
                        && alone.stream()
                                .anyMatch(delivery -> delivery.state() == State.LEASED || delivery.awaitsCall())
                ? Decision.nothing(RequestOutcome.CALL_UNDER_WAY)
                : decision;
    }

    /** What must be carried out with the decision. */
    public Decision marksFor(Decision decision) {
        return decision.added().isEmpty()
                ? Decision.NONE
                : Decision.of(alone.stream()
                        .map(delivery -> Change.of(delivery, delivery.shared()))
                        .toList());
    }
}
