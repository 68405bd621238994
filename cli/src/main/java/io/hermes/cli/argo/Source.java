package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.rules.webhook.Credentials;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * One event of an EventSource, as a collector.
 *
 * @param spec the collector's, or an empty one if Hermes has no such collector
 * @param data the data of Argo's event, given the text that stands before {@code payload} and the other names
 * @param filter what Argo drops at the source, and Hermes leaves to the routes
 * @param eventType the one type that its events have, or empty if they have several or their name's
 */
record Source(ObjectNode spec, Function<String, Value> data, Clause filter, String eventType) {
    /** Stands in for a source that is missing, so that its triggers can be drafted. */
    static final Source UNKNOWN = new Source(
            Nodes.object(),
            event -> new Value.Mapped(
                    Read.of(Cel.MISSING, Holds.ANY),
                    name -> Read.of(name.equals("body") ? event + "payload" : Cel.MISSING, Holds.ANY)));

    Source(ObjectNode spec, Function<String, Value> data) {
        this(spec, data, Clause.ALWAYS, "");
    }

    Source filtered(Clause more) {
        return new Source(spec, data, Clause.all(filter, more), eventType);
    }

    Source typed(String type) {
        return new Source(spec, data, filter, type);
    }

    /** Argo copies a source's {@code metadata} into each event. */
    Source withMetadata(Field metadata) {
        Map<String, Value> values = new LinkedHashMap<>();
        metadata.entries().forEach((name, value) -> values.put(name, Value.text(value.text())));
        return values.isEmpty()
                ? this
                : new Source(
                        spec,
                        data.andThen(value -> value instanceof Value.Fields fields
                                ? fields.with("metadata", new Value.Fields(values))
                                : value),
                        filter,
                        eventType);
    }

    static Value header(String event, String name) {
        return Credentials.isCredentialName(name.toLowerCase(Locale.ROOT))
                ? new Value.Lacking(
                        "Hermes stores no header that is named like a credential; check it with the collector's verify")
                : Read.of(event + "headers", Holds.TEXTS).child(name.toLowerCase(Locale.ROOT));
    }

    /** A header that every event of the collector has. */
    static Value ownHeader(String event, String name) {
        return Read.of(event + "headers[" + Cel.quote(name) + "]", Holds.TEXT);
    }

    static Value headers(String event, Function<String, Value> each) {
        return new Value.Mapped(Read.of(event + "headers", Holds.ANY), each);
    }

    static Value lacking(String name) {
        return new Value.Lacking("Hermes's event has nothing in the form of Argo's \"" + name
                + "\"; read what you need from payload, headers or received_at");
    }
}
