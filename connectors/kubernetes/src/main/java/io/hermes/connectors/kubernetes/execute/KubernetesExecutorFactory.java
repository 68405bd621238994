package io.hermes.connectors.kubernetes.execute;

import io.hermes.connectors.kubernetes.Account;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.connectors.kubernetes.Credentials;
import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class KubernetesExecutorFactory implements ExecutorFactory<KubernetesExecutor> {
    @Override
    public ExecutorKind<KubernetesExecutor> kind() {
        return new KubernetesExecutorKind();
    }

    @Override
    public Executor create(KubernetesExecutor settings, ExecutorContext context) {
        var account = new Account(context.namespace(), settings.serviceAccountName());
        return new KubernetesTarget(context.name(), settings, new ApiServer(Credentials.ofThisProcess(), account));
    }
}
