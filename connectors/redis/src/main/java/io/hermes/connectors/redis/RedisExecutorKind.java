package io.hermes.connectors.redis;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.executor.RedisExecutor;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.BrokerPreview;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.render.BrokerTemplates;
import java.util.List;
import java.util.Optional;

/** Appends to a Redis list or stream. */
public final class RedisExecutorKind implements ExecutorKind<RedisExecutor> {
    @Override
    public String name() {
        return "redis";
    }

    @Override
    public Class<RedisExecutor> specClass() {
        return RedisExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("topic", "key", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("list", "stream", "headers.*");
    }

    @Override
    public void check(Checks settings) {
        RedisChecks.sentinel(settings);
        BrokerChecks.headers(settings, RedisExecutorKind::checkHeaderName);
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        Checks.require(
                name.equals("topic") || !settings.has("list"),
                "a list holds bodies alone; use a stream for keys and headers");
        BrokerChecks.headerParam(name, RedisExecutorKind::checkHeaderName);
    }

    private static void checkHeaderName(String name) {
        BrokerChecks.headerName(name);
        Checks.require(
                !name.equals("body") && !name.equals("key"),
                "the field " + name + " of a stream entry holds the event's " + name + "; choose another name");
    }

    static BrokerTemplates templates(RedisExecutor settings) {
        // A list holds bodies alone, so it does not get the event's key.
        return settings.list() != null
                ? new BrokerTemplates(settings.list(), null, "", settings.headers())
                : new BrokerTemplates(settings.stream(), null, null, settings.headers());
    }

    @Override
    public Optional<MessageKey> messageKey(RedisExecutor settings) {
        return Optional.of(templates(settings)::key);
    }

    @Override
    public ExecutorPreview preview(RedisExecutor settings) {
        return new BrokerPreview(templates(settings), settings.list() != null ? "list" : "stream");
    }

    @Override
    public String summary(String resource, RedisExecutor settings) {
        return "redis " + (settings.list() != null ? settings.list() : settings.stream());
    }
}
