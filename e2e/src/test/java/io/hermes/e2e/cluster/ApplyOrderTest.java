package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.apply;
import static io.hermes.e2e.cluster.Cluster.awaitReady;
import static io.hermes.e2e.cluster.Cluster.awaitReason;
import static io.hermes.e2e.cluster.Cluster.delete;
import static io.hermes.e2e.cluster.Cluster.resource;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class ApplyOrderTest extends InCluster {
    /** Something to apply, and what it needs to be there, by the reason that it gives while that is missing. */
    private record Step(String name, String yaml, Map<String, String> needs) {}

    @Test
    void resourcesInAnyOrderSayWhatIsMissingAndThenTurnReady() throws IOException {
        List<Hook> hooks = IntStream.range(0, 3)
                .mapToObj(i -> hook("order" + i, "order" + i))
                .toList();
        List<String> documents = new ArrayList<>();
        var random = new Random(7);
        for (Hook hook : hooks) {
            List<Step> steps = new ArrayList<>(steps(hook));
            Collections.shuffle(steps, random);
            Map<String, Step> applied = new LinkedHashMap<>();
            for (Step step : steps) {
                apply(step.yaml());
                applied.put(step.name(), step);
                documents.add(step.yaml());
                for (Step earlier : applied.values()) {
                    saysWhatIsMissing(earlier, applied.keySet(), hook.name());
                }
            }
        }

        for (Hook hook : hooks) {
            hook.awaitReady();
            awaitReady("hermesruntimes/" + hook.runtime());
            assertThat(hook.deliver(hook.name()).header("X-Version")).isEqualTo("first");
        }
        delete(documents.toArray(String[]::new));
    }

    private static void saysWhatIsMissing(Step step, Set<String> applied, String name) throws IOException {
        Optional<String> missing = step.needs().keySet().stream()
                .filter(need -> !applied.contains(need))
                .findFirst();
        if (missing.isPresent()) {
            String resource = step.name() + "/" + name;
            assertThat(awaitReason(resource, "ResolvedRefs", step.needs().get(missing.get())))
                    .contains(name);
            assertThat(ArgoHealth.of(resource(resource))).isEqualTo("Progressing");
        }
    }

    private static List<Step> steps(Hook hook) {
        return List.of(
                new Step("database", Installation.database(hook.runtime()), Map.of()),
                new Step("secret", hook.secret("one"), Map.of()),
                new Step(
                        "hermesruntimes",
                        Installation.runtime(hook.runtime(), 1),
                        Map.of("database", "SecretNotFound")),
                new Step("hermescollectors", hook.collector("one"), afterRuntime(Map.of("secret", "SecretNotFound"))),
                new Step("hermesexecutors", hook.executor(), afterRuntime(Map.of())),
                new Step(
                        "hermesroutes",
                        hook.route("first"),
                        afterRuntime(Map.of(
                                "hermesexecutors", "ResourceNotFound", "hermescollectors", "ResourceNotFound"))));
    }

    private static Map<String, String> afterRuntime(Map<String, String> needs) {
        Map<String, String> all = new LinkedHashMap<>(Map.of("hermesruntimes", "RuntimeNotFound"));
        all.putAll(needs);
        return all;
    }
}
