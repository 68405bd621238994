package io.hermes.connectors.redis;

import io.hermes.crds.collector.RedisCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class RedisCollectorFactory implements CollectorFactory<RedisCollector> {
    @Override
    public CollectorKind<RedisCollector> kind() {
        return new RedisCollectorKind();
    }

    @Override
    public Collector create(RedisCollector settings, CollectorContext context) {
        return context.polling(new RedisSource(context.name(), settings, context.secrets(), context.guard()));
    }
}
