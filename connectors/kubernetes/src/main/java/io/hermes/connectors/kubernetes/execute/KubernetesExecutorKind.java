package io.hermes.connectors.kubernetes.execute;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSortedMap;
import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.rules.engine.Run;
import io.hermes.rules.event.Body;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import java.util.Map;

/** Sends objects to the cluster's API server. */
public final class KubernetesExecutorKind implements ExecutorKind<KubernetesExecutor> {
    @Override
    public String name() {
        return "kubernetes";
    }

    @Override
    public Class<KubernetesExecutor> specClass() {
        return KubernetesExecutor.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(Completion::compile, "succeededWhen", "failedWhen");
    }

    @Override
    public void checkBody(JsonNode settings, Checks action) {
        ObjectChecks.run(settings, action);
    }

    /** The end of a name that is made for an attempt cannot be known beforehand. */
    @Override
    public ExecutorPreview preview(KubernetesExecutor settings) {
        var templates = new ObjectTemplates(settings);
        Map<String, String> shown = ImmutableSortedMap.of(
                "operation", settings.operation().name(),
                "serviceAccountName", settings.serviceAccountName(),
                "waitFor", settings.waitFor().name());
        ExecutorPreview requests = call -> ExecutorPreview.Request.of(
                shown,
                Body.json(templates
                        .render(
                                call.json(),
                                call.scope(),
                                "x".repeat(Run.idOf("").length()))
                        .fields()));
        return new ExecutorPreview.Described(
                requests, null, settings.waitFor() == KubernetesExecutor.WaitFor.Completion);
    }

    @Override
    public String summary(String resource, KubernetesExecutor settings) {
        return "kubernetes " + settings.operation() + " as " + settings.serviceAccountName();
    }
}
