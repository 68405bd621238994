package io.hermes.runtime.execute.emit;

import io.hermes.crds.executor.EmitExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.EmitKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class EmitFactory implements ExecutorFactory<EmitExecutor> {
    @Override
    public ExecutorKind<EmitExecutor> kind() {
        return new EmitKind();
    }

    @Override
    public Executor create(EmitExecutor settings, ExecutorContext context) {
        return new EmitTarget(context.name(), context.emitter());
    }
}
