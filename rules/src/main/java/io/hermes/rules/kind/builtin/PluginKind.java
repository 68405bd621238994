package io.hermes.rules.kind.builtin;

import io.hermes.crds.executor.PluginExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.PodAccess;
import java.util.List;
import java.util.Set;

/** Calls an executor from the plugins folder. */
public final class PluginKind implements ExecutorKind<PluginExecutor> {
    @Override
    public String name() {
        return "plugin";
    }

    @Override
    public Class<PluginExecutor> specClass() {
        return PluginExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("*");
    }

    @Override
    public ExecutorPreview preview(PluginExecutor settings) {
        return ExecutorPreview.UNKNOWN;
    }

    @Override
    public String summary(String resource, PluginExecutor settings) {
        return "plugin " + settings.name();
    }

    @Override
    public Set<PodAccess> podAccess(PluginExecutor settings) {
        return Set.of(PodAccess.RIGHTS);
    }
}
