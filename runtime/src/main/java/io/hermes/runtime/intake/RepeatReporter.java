package io.hermes.runtime.intake;

import io.hermes.rules.event.Event;
import io.hermes.rules.webhook.Senders;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.store.Placed;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Counts each stored repeat and raises its alert, also if its sender was answered long ago from the spool. */
public record RepeatReporter(Supplier<Configuration> configuration, Alerts alerts, Telemetry telemetry)
        implements BiConsumer<Event, Placed.Repeat> {
    @Override
    public void accept(Event event, Placed.Repeat repeat) {
        boolean expected = configuration
                .get()
                .rules()
                .collector(event.collector())
                .filter(spec -> Senders.repeatsDifferByDesign(spec, event))
                .isPresent();
        telemetry.repeat(event.collector(), repeat == Placed.Repeat.KEPT, expected);
        if (!expected) {
            alerts.repeat(event);
        }
    }
}
