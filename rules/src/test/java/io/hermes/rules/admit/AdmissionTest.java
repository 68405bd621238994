package io.hermes.rules.admit;

import static io.hermes.rules.Samples.resource;
import static io.hermes.rules.Samples.route;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Verdict.Serving;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.Resources;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest {
    private static final ResourceId ROUTE = new ResourceId(ResourceId.ROUTE, "r");
    private static final String GOOD = route("r", "match: {eventTypes: [a]}");
    private static final String OUT = resource("Executor", "out", "log: {}");

    private static Admission admit(String... versions) {
        Admission admission = Admission.admit(Resources.NONE, Resources.NONE);
        for (String yaml : versions) {
            admission = Admission.admit(admission.inForce(), Manifests.parse("test.yaml", yaml));
        }
        return admission;
    }

    private static String hook(String name, String path) {
        return resource("Collector", name, "webhook: {path: " + path + ", verify: {type: None}}");
    }

    private static Map<String, String> paths(Admission admission) {
        return admission.inForce().collectors().stream()
                .collect(Collectors.toMap(
                        c -> c.getMetadata().getName(), c -> Admission.path(c).orElseThrow()));
    }

    @Test
    void defaultsComeFromTheSchema() {
        ExecutorSpec spec = Rules.parse(OUT).executor("out").orElseThrow();
        assertThat(spec.timeout()).isEqualTo("10s");
        assertThat(spec.retry().delays()).containsExactly("5s", "30s", "5m", "30m");
        assertThat(Kinds.EXECUTORS.of(spec).name()).isEqualTo("log");
    }

    @ParameterizedTest
    @ValueSource(strings = {"match: {expression: 'payload.a >'}", "match: {eventType: [b]}", "priority: high"})
    void anInvalidEditLeavesTheLastGoodVersionServing(String edit) {
        Admission admission = admit(GOOD + OUT, route("r", edit) + OUT);

        assertThat(admission.verdicts().get(ROUTE).serving()).isEqualTo(Serving.LAST_GOOD);
        assertThat(admission.verdicts().get(ROUTE).problems()).hasSize(1);
        assertThat(admission.inForce().routes().get(0).getSpec().match().eventTypes())
                .containsExactly("a");
    }

    @Test
    void aFileThatDoesNotParseDeletesNothing() {
        assertThat(admit(GOOD + OUT, OUT + "---\nkind: [").inForce().routes()).hasSize(1);
        assertThat(admit(GOOD + OUT, OUT).inForce().routes()).isEmpty();
    }

    @Test
    void aRouteIsAcceptedBeforeItsExecutorExists() {
        Verdict early = admit(GOOD).verdicts().get(ROUTE);

        assertThat(early.serving()).isEqualTo(Serving.PROPOSED);
        assertThat(early.unresolved()).extracting(Problem::field).containsExactly("spec.actions[0].executorRef.name");
        assertThat(admit(GOOD, GOOD + OUT).verdicts().get(ROUTE).unresolved()).isEmpty();
    }

    @Test
    void noVersionOfARouteReachesADangerousExecutorUnconfirmed() {
        Admission admission = admit(GOOD + OUT, GOOD + resource("Executor", "out", "log: {}, dangerous: true"));

        assertThat(admission.inForce().routes()).isEmpty();
        assertThat(admission.verdicts().get(ROUTE).serving()).isEqualTo(Serving.NONE);
        assertThat(admission.verdicts().get(ROUTE).problems().toString()).contains("confirm: true");
    }

    @Test
    void whoeverServesAPathKeepsIt() {
        Admission admission =
                admit(hook("a", "/a") + hook("z", "/z"), hook("a", "/z") + hook("z", "/z") + hook("b", "/a/"));
        assertThat(paths(admission)).isEqualTo(Map.of("a", "/a", "z", "/z"));
    }

    @Test
    void twoCollectorsCanSwapPaths() {
        assertThat(paths(admit(hook("a", "/a") + hook("z", "/z"), hook("a", "/z") + hook("z", "/a"))))
                .isEqualTo(Map.of("a", "/z", "z", "/a"));
    }

    @Test
    void theOlderOfTwoNewcomersGetsAPath() {
        String yaml = hook("a, creationTimestamp: '2027-02-01T00:00:00Z'", "/x")
                + hook("z, creationTimestamp: '2027-01-01T00:00:00Z'", "/x");
        assertThat(paths(admit(yaml))).isEqualTo(Map.of("z", "/x"));
    }

    @Test
    void anUpdateReusesTheRoutesThatDidNotChange() {
        Rules before = Rules.parse(GOOD + OUT);
        assertThat(before.update(admit(GOOD).inForce()).route("r").orElseThrow())
                .isSameAs(before.route("r").orElseThrow());
    }
}
