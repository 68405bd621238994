package io.hermes.connectors.kafka;

import io.hermes.crds.executor.KafkaExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.broker.BrokerExecutor;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class KafkaExecutorFactory implements ExecutorFactory<KafkaExecutor> {
    @Override
    public ExecutorKind<KafkaExecutor> kind() {
        return new KafkaExecutorKind();
    }

    @Override
    public Executor create(KafkaExecutor settings, ExecutorContext context) {
        return new BrokerExecutor(new KafkaTarget(settings, context), context);
    }
}
