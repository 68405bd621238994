package io.hermes.runtime.intake;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.CollectorSpec.OnUnmatched;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.MadeFrom;
import io.hermes.rules.event.Message;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.match.Reading;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.store.Refs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns messages into arrivals by the rules of one moment. */
record Routing(Configuration configuration, Instant now) {
    private static final List<String> WHOLE_MESSAGE = List.of("$.payload", "$.envelope");

    /** What a collector took in. */
    List<Arrival> collected(String collector, CollectorSpec spec, List<Message> messages) {
        EventReader reader = configuration.rules().reader(collector);
        List<Arrival> arrivals = new ArrayList<>(messages.size());
        for (Message message : messages) {
            List<Reading> readings = reader.read(scrubbed(collector, message), now);
            boolean split = !readings.isEmpty() && readings.get(0).event().envelope() != null;
            MadeFrom from = message.madeFrom();
            var lineage = new Arrival.Lineage(from == null ? null : from.event(), split ? Refs.next(now) : null);
            List<String> hidden = message.hidden()
                    ? Stream.concat(spec.redact().stream(), WHOLE_MESSAGE.stream())
                            .distinct()
                            .toList()
                    : spec.redact();
            for (int i = 0; i < readings.size(); i++) {
                Arrival arrival = route(hiding(hidden, readings.get(i)), lineage, spec.onUnmatched());
                arrival = spec.webhook() == null && message.id() != null ? arrival.offeredAs(message.id(), i) : arrival;
                arrivals.add(from == null ? arrival : arrival.madeFrom(Reads.of(from)));
            }
        }
        return arrivals;
    }

    /** What Hermes made itself. */
    List<Arrival> own(String name, List<Message> messages, StoringIntake.@Nullable Parent parent) {
        EventReader reader = EventReader.plain(name);
        var lineage = new Arrival.Lineage(parent == null ? null : parent.ref(), null);
        return messages.stream()
                .flatMap(message -> reader.read(scrubbed(name, message), now).stream())
                .map(reading -> parent == null ? reading : childOf(parent.event(), reading))
                .map(reading -> route(reading, lineage, OnUnmatched.Keep))
                .map(arrival -> parent == null ? arrival : arrival.madeFrom(parent.reads()))
                .toList();
    }

    /** Nobody can say where a parent's hidden fields have gone in a body that was made from them. An answer can bring in a secret. */
    private Reading childOf(Event parent, Reading reading) {
        var child = new Reading(reading.event().withParent(parent.id(), parent.hops() + 1), reading.problem());
        byte[] body = child.event().body().bytes();
        return parent.redact().isEmpty()
                        && Arrays.equals(
                                body,
                                configuration
                                        .scrubberOf(child.event().collector())
                                        .scrub(body))
                ? child
                : hiding(Redaction.WHOLE_BODY, child);
    }

    private static Reading hiding(List<String> paths, Reading reading) {
        return paths.isEmpty() ? reading : new Reading(reading.event().redacting(paths), reading.problem());
    }

    private Message scrubbed(String collector, Message message) {
        Scrubber secrets = configuration.scrubberOf(collector);
        return message.withHeaders(secrets.scrub(message.headers())).withQuery(secrets.scrub(message.query()));
    }

    private Arrival route(Reading reading, Arrival.Lineage lineage, OnUnmatched onUnmatched) {
        return Arrival.of(reading, lineage, onUnmatched, configuration.snapshot());
    }
}
