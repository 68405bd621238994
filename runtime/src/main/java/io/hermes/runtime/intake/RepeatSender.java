package io.hermes.runtime.intake;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.CollectorSpec.OnUnmatched;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.match.Reading;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.RepeatRows;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a kept repeat an event of its own, which the rules in force route. */
public record RepeatSender(Supplier<Configuration> configuration, EventLog log, Clock clock) {
    /**
     * Gives the new event's ref, or nothing if the repeat has been sent or erased since it was read.
     *
     * @param hidden the paths that people may not see in it
     */
    public Optional<UUID> send(RepeatRows.Repeat repeat, List<String> hidden) {
        Instant now = Instant.ofEpochMilli(clock.millis());
        Event e = repeat.event();
        var event = new Event(
                e.id(),
                e.type(),
                e.collector(),
                e.source(),
                e.key(),
                e.priority(),
                now,
                e.headers(),
                e.query(),
                e.body(),
                envelope(e),
                null,
                e.hops(),
                hidden);
        Entry routed = Arrival.of(
                        new Reading(event, null),
                        new Arrival.Lineage(repeat.of(), Refs.next(now)),
                        OnUnmatched.Keep,
                        configuration.get().snapshot())
                .entry();
        Entry entry = new Entry(routed.stored(), false, "", routed.deliveries(), routed.notes())
                .with(routed.cancelKeys())
                .sharingId();
        return log.appendRepeat(repeat, entry) ? Optional.of(entry.ref()) : Optional.empty();
    }

    private @Nullable Body envelope(Event repeat) {
        Body outline = repeat.envelope();
        String split = configuration
                .get()
                .rules()
                .collector(repeat.collector())
                .map(CollectorSpec::split)
                .orElse("");
        return outline == null ? null : RepeatEnvelope.with(outline, repeat.body(), split);
    }
}
