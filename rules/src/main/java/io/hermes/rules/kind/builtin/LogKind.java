package io.hermes.rules.kind.builtin;

import io.hermes.crds.executor.LogExecutor;
import io.hermes.rules.kind.ExecutorKind;

/** Writes a line to the log. */
public final class LogKind implements ExecutorKind<LogExecutor> {
    @Override
    public String name() {
        return "log";
    }

    @Override
    public Class<LogExecutor> specClass() {
        return LogExecutor.class;
    }
}
