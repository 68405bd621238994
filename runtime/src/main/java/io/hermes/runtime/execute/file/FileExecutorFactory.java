package io.hermes.runtime.execute.file;

import io.hermes.crds.executor.FileExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.FileExecutorKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class FileExecutorFactory implements ExecutorFactory<FileExecutor> {
    @Override
    public ExecutorKind<FileExecutor> kind() {
        return new FileExecutorKind();
    }

    @Override
    public Executor create(FileExecutor settings, ExecutorContext context) {
        return new FileTarget(context.name(), settings);
    }
}
