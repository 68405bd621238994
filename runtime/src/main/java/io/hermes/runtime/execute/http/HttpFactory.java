package io.hermes.runtime.execute.http;

import io.hermes.crds.executor.HttpExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.HttpKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class HttpFactory implements ExecutorFactory<HttpExecutor> {
    @Override
    public ExecutorKind<HttpExecutor> kind() {
        return new HttpKind();
    }

    @Override
    public Executor create(HttpExecutor settings, ExecutorContext context) {
        return new HttpTarget(
                settings,
                context.spec().batch() != null,
                context.secrets(),
                HttpConnections.sharedIn(context),
                context.clock());
    }
}
