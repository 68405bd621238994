package io.hermes.runtime.broker;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.SenderAttributes;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.runtime.execute.Call;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One message for a broker, and the event that it is made from. Its topic, tag and key are empty when there is none. */
public record Outgoing(
        String topic,
        String tag,
        String key,
        Map<String, String> headers,
        byte[] body,
        Event event,
        Call.@Nullable Turn turn) {
    /** Renders a call with this body. A template that fails throws. */
    public static Outgoing of(BrokerTemplates templates, Call call, Body body) {
        return of(templates.render(call.scope(), call.params(), body.contentType()), call, body);
    }

    /** The same for a kind that has rendered the address itself. */
    public static Outgoing of(BrokerTemplates.Address address, Call call, Body body) {
        address.headers().putAll(call.headers());
        address.headers().putAll(SenderAttributes.headers(call.event()));
        return new Outgoing(
                address.topic(),
                address.tag(),
                address.key(),
                address.headers(),
                body.bytes(),
                call.event(),
                call.turn());
    }

    /** About what a broker's limit on a message's size is compared with. */
    long size() {
        long size = (long) body.length + key.length() + tag.length();
        for (Map.Entry<String, String> header : headers.entrySet()) {
            size += header.getKey().length() + header.getValue().length();
        }
        return size;
    }
}
