package io.hermes.connectors.redis;

import io.hermes.crds.collector.RedisCollector;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;

/** Consumes a Redis list or stream. */
public final class RedisCollectorKind implements CollectorKind<RedisCollector> {
    @Override
    public String name() {
        return "redis";
    }

    @Override
    public Class<RedisCollector> specClass() {
        return RedisCollector.class;
    }

    @Override
    public void check(Checks settings) {
        RedisChecks.sentinel(settings);
    }

    @Override
    public String summary(String resource, RedisCollector settings) {
        return "redis " + (settings.list() != null ? settings.list() : settings.stream());
    }
}
