package io.hermes.connectors.amqp;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import io.hermes.crds.executor.AmqpExecutor;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.template.HttpTemplate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Publishes to a RabbitMQ exchange. */
public final class AmqpExecutorKind implements ExecutorKind<AmqpExecutor> {
    @Override
    public String name() {
        return "amqp";
    }

    @Override
    public Class<AmqpExecutor> specClass() {
        return AmqpExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("exchange", "routingKey", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return params();
    }

    @Override
    public void check(Checks settings) {
        settings.texts(AmqpUrl::parse, "url").texts(AmqpExecutorKind::checkName, "exchange", "routingKey");
        BrokerChecks.headers(settings, AmqpExecutorKind::checkHeaderName);
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        if (name.equals("exchange") || name.equals("routingKey")) {
            checkName(value);
        }
        BrokerChecks.headerParam(name, AmqpExecutorKind::checkHeaderName);
    }

    @Override
    public void checkParams(JsonNode settings, JsonNode params) {
        Checks.require(
                Stream.of("exchange", "routingKey")
                        .map(name -> params.has(name) ? params.path(name) : settings.path(name))
                        .anyMatch(template -> !template.asText().isEmpty()),
                "the executor names neither an exchange nor a queue; set params.exchange, or params.routingKey to a queue's name");
    }

    private static void checkName(String template) {
        if (!template.contains("${")) {
            AmqpTemplates.checkLength(template);
        }
    }

    private static void checkHeaderName(String name) {
        BrokerChecks.headerName(name);
        AmqpTemplates.checkLength(name);
        Checks.require(
                !name.equals("CC") && !name.equals("BCC"),
                "RabbitMQ takes only a list of routing keys as " + name + "; choose another name");
    }

    /** A routing key says where a message goes, not what it is about, so the event's key gives the order. */
    @Override
    public Optional<MessageKey> messageKey(AmqpExecutor settings) {
        return Optional.of((scope, params) -> "");
    }

    @Override
    public ExecutorPreview preview(AmqpExecutor settings) {
        var templates = new AmqpTemplates(settings);
        return call -> {
            var address = templates.render(call.scope(), call.params(), null);
            Map<String, String> shown = new TreeMap<>(Map.of("exchange", address.topic(), "routingKey", address.key()));
            shown.entrySet()
                    .removeIf(
                            part -> part.getValue().isEmpty() && !call.params().containsKey(part.getKey()));
            address.headers().forEach((name, value) -> shown.put(HttpTemplate.HEADERS + name, value));
            return new ExecutorPreview.Request(null, null, address.headers(), shown, call.body());
        };
    }

    @Override
    public String summary(String resource, AmqpExecutor settings) {
        return Joiner.on(' ').skipNulls().join(name(), Strings.emptyToNull(settings.exchange()), settings.routingKey());
    }
}
