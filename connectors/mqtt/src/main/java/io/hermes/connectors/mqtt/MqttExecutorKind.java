package io.hermes.connectors.mqtt;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.MqttProtocol;
import io.hermes.crds.executor.MqttExecutor;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.BrokerPreview;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import java.util.List;
import java.util.Optional;

/** Publishes to an MQTT topic. */
public final class MqttExecutorKind implements ExecutorKind<MqttExecutor> {
    @Override
    public String name() {
        return "mqtt";
    }

    @Override
    public Class<MqttExecutor> specClass() {
        return MqttExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("topic", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("topic", "headers.*");
    }

    @Override
    public void check(Checks settings) {
        settings.texts(MqttExecutorKind::checkTopic, "topic");
        BrokerChecks.headers(settings, MqttExecutorKind::checkHeaderName);
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        if (name.equals("topic")) {
            checkTopic(value);
        } else {
            Checks.require(
                    !settings.path("protocol").asText().equals(MqttProtocol.Mqtt311.name()),
                    "MQTT 3.1.1 has no headers; remove them, or use protocol Mqtt5");
            BrokerChecks.headerParam(name, MqttExecutorKind::checkHeaderName);
        }
    }

    @Override
    public void checkParams(JsonNode settings, JsonNode params) {
        BrokerChecks.topicIsNamed(settings, params);
    }

    private static void checkTopic(String template) {
        BrokerChecks.written(template, Topics::checkForPublishing);
    }

    private static void checkHeaderName(String name) {
        BrokerChecks.headerName(name);
        Topics.checkText("a header's name", name);
    }

    @Override
    public Optional<MessageKey> messageKey(MqttExecutor settings) {
        return Optional.of((scope, params) -> "");
    }

    @Override
    public ExecutorPreview preview(MqttExecutor settings) {
        var templates = new MqttTemplates(settings);
        var preview = new BrokerPreview(templates.shared(), "topic");
        return call -> preview.show(call, templates.render(call.scope(), call.params(), null));
    }

    @Override
    public String summary(String resource, MqttExecutor settings) {
        return "mqtt " + requireNonNullElse(settings.topic(), settings.url());
    }
}
