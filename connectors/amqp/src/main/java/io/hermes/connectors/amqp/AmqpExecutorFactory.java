package io.hermes.connectors.amqp;

import io.hermes.crds.executor.AmqpExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.broker.BrokerExecutor;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class AmqpExecutorFactory implements ExecutorFactory<AmqpExecutor> {
    @Override
    public ExecutorKind<AmqpExecutor> kind() {
        return new AmqpExecutorKind();
    }

    @Override
    public Executor create(AmqpExecutor settings, ExecutorContext context) {
        return new BrokerExecutor(new AmqpTarget(context.name(), settings, context.secrets()), context);
    }
}
