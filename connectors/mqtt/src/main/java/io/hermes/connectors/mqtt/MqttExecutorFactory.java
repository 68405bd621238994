package io.hermes.connectors.mqtt;

import io.hermes.crds.executor.MqttExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.broker.BrokerExecutor;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class MqttExecutorFactory implements ExecutorFactory<MqttExecutor> {
    @Override
    public ExecutorKind<MqttExecutor> kind() {
        return new MqttExecutorKind();
    }

    @Override
    public Executor create(MqttExecutor settings, ExecutorContext context) {
        return new BrokerExecutor(new MqttTarget(settings, context.secrets()), context);
    }
}
