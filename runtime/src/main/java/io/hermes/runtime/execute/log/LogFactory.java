package io.hermes.runtime.execute.log;

import io.hermes.crds.executor.LogExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.LogKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class LogFactory implements ExecutorFactory<LogExecutor> {
    @Override
    public ExecutorKind<LogExecutor> kind() {
        return new LogKind();
    }

    @Override
    public Executor create(LogExecutor settings, ExecutorContext context) {
        return new LogTarget(context.name());
    }
}
