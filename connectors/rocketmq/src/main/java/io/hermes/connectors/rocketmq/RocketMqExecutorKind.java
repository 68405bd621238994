package io.hermes.connectors.rocketmq;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.executor.RocketMqExecutor;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.BrokerPreview;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.render.BrokerTemplates;
import java.util.List;
import java.util.Optional;

/** Produces to RocketMQ. */
public final class RocketMqExecutorKind implements ExecutorKind<RocketMqExecutor> {
    @Override
    public String name() {
        return "rocketmq";
    }

    @Override
    public Class<RocketMqExecutor> specClass() {
        return RocketMqExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("topic", "tag", "key", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("topic", "tag", "key", "headers.*");
    }

    @Override
    public void check(Checks settings) {
        settings.texts(RocketMqExecutorKind::checkTopic, "topic").texts(BrokerChecks::server, "nameServers.*");
        BrokerChecks.headers(settings, BrokerChecks::headerName);
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        if (name.equals("topic")) {
            checkTopic(value);
        }
        BrokerChecks.headerParam(name, BrokerChecks::headerName);
    }

    @Override
    public void checkParams(JsonNode settings, JsonNode params) {
        BrokerChecks.topicIsNamed(settings, params);
    }

    private static void checkTopic(String template) {
        Checks.require(
                template.contains("${") || template.matches("[%|a-zA-Z0-9_-]{1,127}"),
                "\"" + template + "\" is not a RocketMQ topic; use up to 127 letters, digits, - and _, and no dots");
    }

    static BrokerTemplates templates(RocketMqExecutor settings) {
        return new BrokerTemplates(settings.topic(), settings.tag(), settings.key(), settings.headers());
    }

    @Override
    public Optional<MessageKey> messageKey(RocketMqExecutor settings) {
        return Optional.of(templates(settings)::key);
    }

    @Override
    public ExecutorPreview preview(RocketMqExecutor settings) {
        return new BrokerPreview(templates(settings), "topic");
    }

    @Override
    public String summary(String resource, RocketMqExecutor settings) {
        return settings.topic() == null ? name() : "rocketmq " + settings.topic();
    }
}
