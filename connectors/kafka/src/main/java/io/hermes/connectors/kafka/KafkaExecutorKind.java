package io.hermes.connectors.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.executor.KafkaExecutor;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.BrokerPreview;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.kind.PodAccess;
import io.hermes.rules.render.BrokerTemplates;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Produces to Kafka. */
public final class KafkaExecutorKind implements ExecutorKind<KafkaExecutor> {
    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public Class<KafkaExecutor> specClass() {
        return KafkaExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("topic", "key", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("topic", "key", "headers.*");
    }

    @Override
    public void check(Checks settings) {
        KafkaChecks.check(settings);
        BrokerChecks.headers(settings, BrokerChecks::headerName);
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        BrokerChecks.headerParam(name, BrokerChecks::headerName);
    }

    @Override
    public void checkParams(JsonNode settings, JsonNode params) {
        BrokerChecks.topicIsNamed(settings, params);
    }

    static BrokerTemplates templates(KafkaExecutor settings) {
        return new BrokerTemplates(settings.topic(), null, settings.key(), settings.headers());
    }

    @Override
    public Optional<MessageKey> messageKey(KafkaExecutor settings) {
        return Optional.of(templates(settings)::key);
    }

    @Override
    public ExecutorPreview preview(KafkaExecutor settings) {
        var preview = new BrokerPreview(templates(settings), "topic");
        return call -> {
            BrokerTemplates.Address address = preview.address(call);
            ExecutorPreview.Request request = preview.show(call, address);
            request.params()
                    .putAll(KafkaOriginal.of(call.scope().event())
                            .describe(address, call.body(), settings.cloudEvents()));
            return request;
        };
    }

    @Override
    public Set<PodAccess> podAccess(KafkaExecutor settings) {
        return KafkaChecks.podAccess(settings.sasl());
    }

    @Override
    public String summary(String resource, KafkaExecutor settings) {
        return settings.topic() == null ? name() : "kafka " + settings.topic();
    }
}
