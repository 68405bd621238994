package io.hermes.rules.kind;

import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.template.HttpTemplate;
import java.util.Map;
import java.util.TreeMap;

/**
 * Shows a message for a broker.
 *
 * @param topicField what the kind's settings call the topic
 */
public record BrokerPreview(BrokerTemplates templates, String topicField) implements ExecutorPreview {
    @Override
    public Request render(PreviewCall call) {
        return show(call, address(call));
    }

    public BrokerTemplates.Address address(PreviewCall call) {
        return templates.render(call.scope(), call.params(), null);
    }

    /** The request's params may be added to. */
    public Request show(PreviewCall call, BrokerTemplates.Address address) {
        Map<String, String> shown = new TreeMap<>();
        shown.put(call.params().containsKey("topic") ? "topic" : topicField, address.topic());
        shown.put("tag", address.tag());
        shown.put("key", address.key());
        shown.entrySet()
                .removeIf(part -> part.getValue().isEmpty() && !call.params().containsKey(part.getKey()));
        address.headers().forEach((name, value) -> shown.put(HttpTemplate.HEADERS + name, value));
        return new Request(null, null, address.headers(), shown, call.body());
    }
}
