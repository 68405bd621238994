package io.hermes.operator.desired;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.SecretRef;
import io.hermes.operator.Given;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.ResourceId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MountedConfigTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    private static final MountedConfig NONE = new MountedConfig(0, Map.of(), Map.of(), Map.of(), Map.of());
    private static final Map<SecretRef, String> SECRETS = Map.of(new SecretRef("hook", "on"), "c2VjcmV0");

    private final Names names = Given.names(Given.POSTGRES);
    private final CustomResource<?, ?> route = route("ship");

    @Test
    void theRevisionRisesOnlyWithAChangeAndEvenWhenTheClockGoesBack() {
        MountedConfig first = NONE.next(List.of(route), Map.of(), SECRETS, NOW);

        assertThat(first.next(List.of(route), Map.of(), SECRETS, NOW.plusSeconds(5)))
                .isSameAs(first);
        assertThat(first.next(List.of(route), Map.of(), Map.of(), NOW.minusSeconds(5))
                        .revision())
                .isEqualTo(first.revision() + 1);
    }

    @Test
    void aNewSecretValueMustReachThePodsBeforeItsUsersCountAsProgrammed() {
        CustomResource<?, ?> collector = Given.stored(Given.resource(
                "Collector", "in", "{webhook: {verify: {type: GitHub, secretRefs: [{name: hook, key: \"on\"}]}}}"));
        MountedConfig first = NONE.next(List.of(route, collector), Map.of(), Map.of(), NOW);

        MountedConfig second = first.next(List.of(route, collector), Map.of(), SECRETS, NOW);

        assertThat(second.since(ResourceId.of(collector))).isEqualTo(second.revision());
        assertThat(second.since(ResourceId.of(route))).isEqualTo(first.revision());
    }

    @Test
    void whatIsWrittenLoadsInARuntimeAsItWasDeclared() {
        Projection written = project(NONE.next(List.of(route, names.owner()), Map.of(), SECRETS, NOW));
        String secrets =
                new String(Base64.getDecoder().decode(written.secret().getData().get("secrets.yaml")), UTF_8);

        Manifests loaded =
                Manifests.parse("mounted", written.configMap().getData().get("manifests.yaml") + secrets);

        assertThat(loaded.findings()).isEmpty();
        assertThat(loaded.resources().routes().get(0).getSpec()).isEqualTo(route.getSpec());
        assertThat(loaded.secrets().text(new SecretRef("hook", "on"))).isEqualTo("secret");
    }

    @Test
    void aLargeBundleIsCompressedAndReadsBackUnchanged() {
        List<CustomResource<?, ?>> resources = new ArrayList<>(List.of(names.owner()));
        IntStream.range(0, 300).forEach(i -> resources.add(route("route-" + i)));
        MountedConfig config = NONE.next(resources, Map.of(), SECRETS, NOW);

        Projection written = project(config);

        assertThat(written.configMap().getBinaryData()).containsOnlyKeys("manifests.yaml.gz");
        assertThat(project(written.read(names).next(resources, Map.of(), SECRETS, NOW.plusSeconds(5))))
                .isEqualTo(written);
    }

    @Test
    void aResourceThatWasDeletedAndMadeAgainHasNoLastGoodVersion() {
        MountedConfig config = NONE.next(List.of(route), Map.of(), Map.of(), NOW);
        CustomResource<?, ?> again = route("ship");
        again.getMetadata().setUid("another");

        assertThat(config.lastGood(route)).isPresent();
        assertThat(config.lastGood(again)).isEmpty();
    }

    private Projection project(MountedConfig config) {
        return new Projector()
                .project(names, config, Projection.found(names, Optional.empty(), name -> Optional.empty()), Set.of());
    }

    private static CustomResource<?, ?> route(String name) {
        return Given.stored(Given.resource("Route", name, """
                {match: {allOf: [{field: $.payload.country, op: in, values: ["NO", "1e3", 590518626939830271]}]},
                 actions: [{name: a, executorRef: {name: b}, body: {json: {"on": "${payload.id}", "n": 1.5, note: "héllo\\n", none: null}}}]}"""));
    }
}
