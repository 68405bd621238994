package io.hermes.runtime.history;

import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.store.Flow;
import java.util.Optional;

/**
 * Which stored events a scope sees, and how much of each. An event belongs to its collector's namespace. Another sees it if
 * one of its own routes matched. Each sees only its own routes and deliveries.
 *
 * @param sharedToo whether that includes the events of other namespaces' collectors
 */
record Visibility(NamespaceScope scope, boolean sharedToo) {
    static final Visibility ALL = new Visibility(NamespaceScope.ALL, true);

    boolean sees(Flow flow) {
        return scope.owns(flow.collector())
                || (sharedToo && flow.routes().stream().anyMatch(scope::owns));
    }

    Optional<ListedEvent> of(ListedEvent event) {
        if (scope.isAll()) {
            return Optional.of(event);
        } else if (!sees(event.flow())) {
            return Optional.empty();
        }
        boolean owned = scope.owns(event.flow().collector());
        return Optional.of(new ListedEvent(
                event.ref(),
                event.id(),
                event.source(),
                event.key(),
                event.receivedAt(),
                event.flow().within(scope),
                event.problems().stream()
                        .filter(problem ->
                                event.flow().outcome() == Flow.Outcome.UNDECODABLE || scope.ownsProblem(problem))
                        .toList(),
                event.parent(),
                event.erased(),
                // No route has matched a repeat, so only the owner sees it.
                owned && event.repeated(),
                event.size(),
                event.envelope(),
                event.envelopeSize(),
                event.redact(),
                event.leads(),
                scope.own(event.deliveries(), delivery -> delivery.task().route())));
    }
}
