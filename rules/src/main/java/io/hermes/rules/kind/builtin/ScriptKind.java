package io.hermes.rules.kind.builtin;

import io.hermes.crds.executor.ScriptExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.PodAccess;
import io.hermes.rules.render.ScriptVariables;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** Runs a script in the pod. */
public final class ScriptKind implements ExecutorKind<ScriptExecutor> {
    @Override
    public String name() {
        return "script";
    }

    @Override
    public Class<ScriptExecutor> specClass() {
        return ScriptExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("*");
    }

    @Override
    public ExecutorPreview preview(ScriptExecutor settings) {
        return call -> ExecutorPreview.Request.of(
                new TreeMap<>(ScriptVariables.render(settings, call.scope(), call.params())), call.body());
    }

    @Override
    public String summary(String resource, ScriptExecutor settings) {
        return "script " + (settings.path() != null ? settings.path() : settings.interpreter());
    }

    @Override
    public Set<PodAccess> podAccess(ScriptExecutor settings) {
        return Set.of(PodAccess.RIGHTS);
    }
}
