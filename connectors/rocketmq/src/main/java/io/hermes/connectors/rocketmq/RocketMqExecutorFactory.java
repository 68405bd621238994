package io.hermes.connectors.rocketmq;

import io.hermes.crds.executor.RocketMqExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.broker.BrokerExecutor;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class RocketMqExecutorFactory implements ExecutorFactory<RocketMqExecutor> {
    @Override
    public ExecutorKind<RocketMqExecutor> kind() {
        return new RocketMqExecutorKind();
    }

    @Override
    public Executor create(RocketMqExecutor settings, ExecutorContext context) {
        return new BrokerExecutor(new RocketMqTarget(context.name(), settings, context.secrets()), context);
    }
}
