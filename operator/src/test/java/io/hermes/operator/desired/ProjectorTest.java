package io.hermes.operator.desired;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hermes.crds.SecretRef;
import io.hermes.operator.Given;
import io.hermes.operator.status.Admitted;
import io.hermes.operator.status.Proposal;
import io.hermes.rules.admit.Admitter;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Secrets;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectorTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    private static final int MIB = 1 << 20;

    private final Names names =
            Given.names("{database: {sqlite: {}}, namespaces: {selector: {}, limits: {specSize: 64Mi}}}");
    private final Projector projector = new Projector();
    private final Map<String, CustomResource<?, ?>> routes = new TreeMap<>();
    private final Map<SecretRef, String> secrets = new HashMap<>();
    private Projection written = Projection.found(names, Optional.empty(), name -> Optional.empty());
    private MountedConfig config = written.read(names);

    @ParameterizedTest
    @ValueSource(strings = {"shop", "team-%d"})
    void manifestsAndSecretsPastOneObjectLoadAndReadBack(String namespaces) {
        for (int i = 0; i < 30; i++) {
            String namespace = namespaces.formatted(i);
            route(namespace, "route-" + i, 60_000);
            secrets.put(
                    Secrets.stored(namespace.equals("shop") ? "" : namespace, new SecretRef("key-" + i, "pem")),
                    Given.noise(60_000));
        }
        project();

        assertThat(written.parts().stream()
                        .mapToLong(part -> Packing.size(part.getData()))
                        .summaryStatistics())
                .satisfies(sizes -> {
                    assertThat(sizes.getSum()).isGreaterThan(2L * MIB);
                    assertThat(sizes.getMax()).isLessThan(MIB);
                });
        Manifests loaded = Given.mounted(written.configMap(), written.parts()).orElseThrow();
        assertThat(loaded.findings()).isEmpty();
        assertThat(loaded.resources().routes()).hasSize(30);
        assertThat(loaded.secretManifests()).hasSize(30);
        MountedConfig back = written.read(names);
        assertThat(back.secrets()).isEqualTo(secrets);
        assertThat(new Projector().project(names, back, written, Set.of())).isEqualTo(written);
    }

    @Test
    void anEditRewritesOnePartWhichLoadsOnlyWithItsIndex() {
        IntStream.range(0, 40).forEach(i -> route("team-" + i, "all", 100));
        Projection before = project();

        route("team-7", "all", 200);
        Projection after = project();

        assertThat(after.parts())
                .filteredOn(part -> !before.parts().contains(part))
                .hasSize(1);
        assertThat(Given.mounted(after.configMap(), before.parts())).isEmpty();
        assertThat(Given.mounted(before.configMap(), after.parts())).isEmpty();
        MountedConfig interrupted = new Projection(before.configMap(), before.secret(), after.parts()).read(names);
        assertThat(interrupted.resources()).hasSize(41);
        assertThat(interrupted.revision()).isGreaterThan(before.read(names).revision());
    }

    @Test
    void onlyTheNamespaceThatGrowsPastAllRoomIsHeldBack() {
        route("quiet", "all", 1000);
        route("greedy", "all", 1000);
        project();
        route("quiet", "all", 900);
        route("greedy", "huge", 1_400_000);

        assertThatThrownBy(this::project)
                .isInstanceOfSatisfying(
                        NoRoomException.class, e -> assertThat(e.namespaces()).containsExactly("greedy"));

        var proposal = new Proposal(
                names.owner(),
                true,
                List.copyOf(routes.values()),
                List.of(),
                Map.of("quiet", Map.of(), "greedy", Map.of()),
                Map.of());
        var admitted = new Admitted(new Admitter(), proposal, config, Set.of("greedy"));
        assertThat(admitted.members())
                .filteredOn(verdict -> verdict.refused() != null)
                .singleElement()
                .satisfies(verdict -> {
                    assertThat(verdict.resource()).isSameAs(routes.get("greedy/huge"));
                    assertThat(verdict.refused().reason()).isEqualTo("LimitExceeded");
                });
        assertThat(projector
                        .project(names, admitted.config(config, NOW), written, Set.of("greedy"))
                        .read(names)
                        .lastGood(routes.get("quiet/all")))
                .hasValueSatisfying(kept -> assertThat(kept.getSpec())
                        .isEqualTo(routes.get("quiet/all").getSpec()));
    }

    /** The files are what the operator of the first release wrote. */
    @Test
    void whatTheFirstReleaseStoredIsRead() throws IOException {
        Path folder = Project.root().resolve("operator/src/test/resources/first-release");
        var serialization = new KubernetesSerialization();
        MountedConfig stored = new Projection(
                        serialization.unmarshal(Files.readString(folder.resolve("configmap.yaml")), ConfigMap.class),
                        serialization.unmarshal(Files.readString(folder.resolve("secret.yaml")), Secret.class),
                        written.parts())
                .read(names);

        route("shop", "ship", 10);
        assertThat(stored.lastGood(routes.get("shop/ship"))).isPresent();
        assertThat(stored.lastGood(names.owner())).isPresent();
        assertThat(stored.secrets()).containsExactly(Map.entry(new SecretRef("hook", "secret"), "c2VjcmV0"));
        assertThat(stored.revision()).isEqualTo(NOW.toEpochMilli());
    }

    private Projection project() {
        List<CustomResource<?, ?>> serving = new ArrayList<>(routes.values());
        serving.add(names.owner());
        MountedConfig next = config.next(serving, Map.of(), Map.copyOf(secrets), NOW);
        written = projector.project(names, next, written, Set.of());
        config = next;
        return written;
    }

    private void route(String namespace, String name, int characters) {
        routes.put(namespace + "/" + name, Given.stored(Given.resource(namespace, "Route", name, """
                {runtimeRef: {name: default, namespace: shop}, match: {allOf: [{field: $.payload.id, op: eq, value: "%s"}]},
                 actions: [{name: a, executorRef: {name: b}}]}""".formatted(
                        Given.noise(characters)))));
    }
}
