package io.hermes.runtime.execute.script;

import io.hermes.crds.executor.ScriptExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.ScriptKind;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;
import java.util.List;

public final class ScriptFactory implements ExecutorFactory<ScriptExecutor> {
    @Override
    public ExecutorKind<ScriptExecutor> kind() {
        return new ScriptKind();
    }

    @Override
    public Executor create(ScriptExecutor settings, ExecutorContext context) {
        return new ScriptTarget(
                context.name(), settings, context.spec().batch() != null, context.secrets(), context.allowsScripts());
    }

    @Override
    public List<Object> otherInputs(Configuration configuration) {
        return List.of(configuration.allowsScripts());
    }
}
