package io.hermes.connectors.redis;

import io.hermes.crds.executor.RedisExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.broker.BrokerExecutor;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class RedisExecutorFactory implements ExecutorFactory<RedisExecutor> {
    @Override
    public ExecutorKind<RedisExecutor> kind() {
        return new RedisExecutorKind();
    }

    @Override
    public Executor create(RedisExecutor settings, ExecutorContext context) {
        return new BrokerExecutor(new RedisTarget(settings, context.secrets(), context.guard()), context);
    }
}
