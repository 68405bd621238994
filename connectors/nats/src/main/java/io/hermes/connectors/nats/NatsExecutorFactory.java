package io.hermes.connectors.nats;

import io.hermes.crds.executor.NatsExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.broker.BrokerExecutor;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class NatsExecutorFactory implements ExecutorFactory<NatsExecutor> {
    @Override
    public ExecutorKind<NatsExecutor> kind() {
        return new NatsExecutorKind();
    }

    @Override
    public Executor create(NatsExecutor settings, ExecutorContext context) {
        return new BrokerExecutor(new NatsTarget(settings, context.secrets()), context);
    }
}
