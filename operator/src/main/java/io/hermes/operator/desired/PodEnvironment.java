package io.hermes.operator.desired;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.EnvVarSourceBuilder;
import io.hermes.crds.SecretRef;
import io.hermes.crds.runtime.Outbound;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.crds.runtime.Tracing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The variables of a runtime's container. */
final class PodEnvironment {
    // The kubelet fills in the last one, which is the API server's address.
    private static final List<String> IN_CLUSTER = List.of(".svc", ".cluster.local", "$(KUBERNETES_SERVICE_HOST)");

    private PodEnvironment() {}

    static List<EnvVar> of(RuntimeSpec spec) {
        List<EnvVar> variables = new ArrayList<>(List.of(
                variable("JAVA_OPTS", "-XX:MaxRAMPercentage=60"), variable(ApiToken.FOLDER_VARIABLE, ApiToken.FOLDER)));
        if (spec.outbound() != null && spec.outbound().proxy() != null) {
            variables.addAll(of(spec.outbound().proxy()));
        }
        if (spec.tracing() != null) {
            variables.addAll(of(spec.tracing()));
        }
        return variables;
    }

    private static List<EnvVar> of(Outbound.Proxy proxy) {
        SecretRef secret = proxy.urlSecretRef();
        EnvVarSource source = secret == null
                ? null
                : new EnvVarSourceBuilder()
                        .withNewSecretKeyRef(secret.key(), secret.name(), null)
                        .build();
        // First, so that it cannot draw a login out of the others by $(...).
        return List.of(
                variable("NO_PROXY", String.join(",", Iterables.concat(IN_CLUSTER, proxy.noProxy()))),
                new EnvVar("HTTPS_PROXY", proxy.url(), source),
                new EnvVar("HTTP_PROXY", proxy.url(), source));
    }

    private static List<EnvVar> of(Tracing tracing) {
        return List.of(
                variable("OTEL_EXPORTER_OTLP_ENDPOINT", tracing.endpoint()),
                variable(
                        "OTEL_PROPAGATORS",
                        Stream.concat(
                                        Stream.of("tracecontext"),
                                        tracing.propagators().stream().map(Enum::name))
                                .collect(joining(","))),
                variable("OTEL_TRACES_SAMPLER", "parentbased_traceidratio"),
                variable("OTEL_TRACES_SAMPLER_ARG", Double.toString(tracing.samplePercent() / 100.0)));
    }

    private static EnvVar variable(String name, String value) {
        return new EnvVar(name, value, null);
    }
}
