package io.hermes.connectors.email;

import io.hermes.crds.executor.EmailExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class EmailFactory implements ExecutorFactory<EmailExecutor> {
    @Override
    public ExecutorKind<EmailExecutor> kind() {
        return new EmailKind();
    }

    @Override
    public Executor create(EmailExecutor settings, ExecutorContext context) {
        return new EmailTarget(context.name(), settings, context.secrets(), context.clock(), context.guard());
    }
}
