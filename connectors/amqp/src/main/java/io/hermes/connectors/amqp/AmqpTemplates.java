package io.hermes.connectors.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.executor.AmqpExecutor;
import io.hermes.rules.event.Scope;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.Template;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An executor's exchange, routing key and headers. An action's params override them. */
final class AmqpTemplates {
    /** AMQP gives the length of a name in one byte. */
    private static final int NAME_BYTES = 255;

    private final Template exchange;
    private final Template routingKey;
    private final BrokerTemplates headers;

    AmqpTemplates(AmqpExecutor settings) {
        exchange = Template.compile(requireNonNullElse(settings.exchange(), ""));
        routingKey = Template.compile(requireNonNullElse(settings.routingKey(), ""));
        // Other brokers refuse an empty topic, whereas the empty exchange is the default one.
        headers = new BrokerTemplates("unused", null, "", settings.headers());
    }

    /** Gives the exchange as the topic, and the routing key as the key. A template that fails throws. */
    BrokerTemplates.Address render(Scope scope, Map<String, Template> params, @Nullable String contentType) {
        Map<String, String> rendered =
                headers.render(scope, params, contentType).headers();
        fit("content type", rendered.getOrDefault("content-type", ""));
        return new BrokerTemplates.Address(
                fit("exchange", params.getOrDefault("exchange", exchange).render(scope)),
                "",
                fit("routing key", params.getOrDefault("routingKey", routingKey).render(scope)),
                rendered);
    }

    private static String fit(String part, String text) {
        int bytes = text.getBytes(UTF_8).length;
        if (bytes > NAME_BYTES) {
            throw new RefusedException(
                    BrokerTemplates.REFUSED,
                    "the message's %s has %d bytes, and AMQP allows %d".formatted(part, bytes, NAME_BYTES));
        }
        return text;
    }

    static void checkLength(String name) {
        int bytes = name.getBytes(UTF_8).length;
        Checks.require(bytes <= NAME_BYTES, "it has %d bytes, and AMQP allows %d".formatted(bytes, NAME_BYTES));
    }
}
