package io.hermes.rules.match;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.Format;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Specs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives an undecodable event the content type that its collector would give it today.
 *
 * @param format that of a webhook or a folder
 * @param contentType a broker's setting for messages that state none
 */
record Relabelling(
        @Nullable BodyFormat format,
        boolean webhook,
        @Nullable String contentType) {
    static final Relabelling NONE = new Relabelling(null, false, null);

    static Relabelling of(CollectorSpec spec) {
        JsonNode tree = Specs.tree(spec);
        JsonNode settings = tree.path(spec.webhook() != null ? "webhook" : "file");
        if (!settings.isObject()) {
            return new Relabelling(null, false, tree.findPath("contentType").textValue());
        }
        Format format = settings.hasNonNull("format")
                ? Format.valueOf(settings.get("format").asText())
                : null;
        return new Relabelling(
                BodyFormat.of(format, settings.path("charset").textValue()), spec.webhook() != null, null);
    }

    /**
     * @param named whether it failed in being named
     * @param unread whether its body could not be read
     */
    Body of(Event stored, boolean named, boolean unread) {
        Body body = stored.body();
        String sentType = stored.headers().get("content-type");
        if (format == null) {
            // Without the header, its type was the collector's setting, which may be what was wrong.
            return named || sentType != null || contentType == null ? body : Body.of(body.bytes(), contentType);
        } else if (stored.envelope() != null) {
            return body;
        } else if (isRecord(stored)) {
            // One that could be read may already be JSON that Hermes wrote.
            return unread ? format.record(BodyFormat.unlabelled(body)) : body;
        }
        return format.label(webhook ? Body.of(body.bytes(), sentType) : BodyFormat.unlabelled(body));
    }

    List<Message> records(Message relabelled, Event stored) {
        return format == null || isRecord(stored)
                ? List.of(relabelled)
                : format.records(relabelled, EventReader.MAX_SPLIT);
    }

    /** Why the message is undecodable, if it is. */
    @Nullable
    String problem(Message message) {
        return message.problem() != null
                ? message.problem()
                : (format == null ? message.body().problemUnasked() : format.problem(message.body())).orElse(null);
    }

    private static boolean isRecord(Event stored) {
        return stored.headers().containsKey(BodyFormat.RECORD_HEADER);
    }
}
