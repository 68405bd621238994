package io.hermes.runtime.execute.plugin;

import io.hermes.crds.executor.PluginExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.builtin.PluginKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class PluginFactory implements ExecutorFactory<PluginExecutor> {
    @Override
    public ExecutorKind<PluginExecutor> kind() {
        return new PluginKind();
    }

    @Override
    public Executor create(PluginExecutor settings, ExecutorContext context) {
        Plugins plugins = context.shared().get(Plugins.class, () -> new Plugins(context.plugins()));
        return new PluginTarget(context.name(), settings, context.secrets(), plugins);
    }
}
