package io.hermes.runtime.execute.chat;

import io.hermes.crds.executor.ChatExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.FeishuKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;
import io.hermes.runtime.execute.http.HttpConnections;

public final class FeishuFactory implements ExecutorFactory<ChatExecutor> {
    @Override
    public ExecutorKind<ChatExecutor> kind() {
        return new FeishuKind();
    }

    @Override
    public Executor create(ChatExecutor settings, ExecutorContext context) {
        return new ChatTarget(
                new Feishu(ChatTarget.signingSecret(settings, context.secrets())),
                settings,
                context.secrets(),
                HttpConnections.sharedIn(context),
                context.clock());
    }
}
