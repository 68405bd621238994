package io.hermes.operator.runtime;

import io.hermes.crds.HermesRuntime;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceAction;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceEvent;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import java.util.function.Predicate;

/**
 * Announces runtimes anew. When one is made again before its namesake's deletion has been reconciled, the framework drops
 * both, and then ignores every event but a change to the runtime itself.
 */
final class Reminders extends SimpleInboundEventSource<HermesRuntime> {
    private final IndexerResourceCache<HermesRuntime> runtimes;

    Reminders(IndexerResourceCache<HermesRuntime> runtimes) {
        super("reminders");
        this.runtimes = runtimes;
    }

    void announce(Predicate<HermesRuntime> overlooked) {
        if (isRunning()) {
            runtimes.list(overlooked)
                    .map(runtime -> new ResourceEvent(ResourceAction.ADDED, ResourceID.fromResource(runtime), runtime))
                    .forEach(getEventHandler()::handleEvent);
        }
    }
}
