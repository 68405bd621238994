package io.hermes.runtime.execute.chat;

import io.hermes.crds.executor.ChatExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.WeComKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;
import io.hermes.runtime.execute.http.HttpConnections;

public final class WeComFactory implements ExecutorFactory<ChatExecutor> {
    @Override
    public ExecutorKind<ChatExecutor> kind() {
        return new WeComKind();
    }

    @Override
    public Executor create(ChatExecutor settings, ExecutorContext context) {
        return new ChatTarget(
                new WeCom(), settings, context.secrets(), HttpConnections.sharedIn(context), context.clock());
    }
}
