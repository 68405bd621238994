package io.hermes.connectors.mqtt;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.executor.MqttExecutor;
import io.hermes.rules.event.Scope;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.Template;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The topic and user properties of a message, as the executor sends them and the preview shows them. */
final class MqttTemplates {
    private final Template topic;
    private final BrokerTemplates shared;

    MqttTemplates(MqttExecutor settings) {
        topic = Template.compile(requireNonNullElse(settings.topic(), ""));
        shared = new BrokerTemplates(settings.topic(), null, "", settings.headers());
    }

    BrokerTemplates shared() {
        return shared;
    }

    /** A template that fails throws, and so does text that MQTT cannot carry. */
    BrokerTemplates.Address render(Scope scope, Map<String, Template> params, @Nullable String contentType) {
        BrokerTemplates.Address address = shared.render(scope, params, contentType);
        try {
            Topics.checkForPublishing(
                    address.topic(),
                    params.getOrDefault("topic", topic).literals().get(0));
            address.headers().forEach((name, value) -> Topics.checkText("the header " + name, value));
        } catch (IllegalArgumentException e) {
            throw new RefusedException(BrokerTemplates.REFUSED, String.valueOf(e.getMessage()));
        }
        return address;
    }
}
