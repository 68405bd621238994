package io.hermes.connectors.sqs;

import io.hermes.crds.executor.SqsExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.broker.BrokerExecutor;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class SqsExecutorFactory implements ExecutorFactory<SqsExecutor> {
    @Override
    public ExecutorKind<SqsExecutor> kind() {
        return new SqsExecutorKind();
    }

    @Override
    public Executor create(SqsExecutor settings, ExecutorContext context) {
        return new BrokerExecutor(new SqsTarget(settings, context), context);
    }
}
