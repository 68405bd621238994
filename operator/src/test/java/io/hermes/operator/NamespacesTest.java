package io.hermes.operator;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.SecretRef;
import io.hermes.rules.manifest.SecretManifest;
import io.hermes.rules.manifest.Secrets;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamespacesTest {
    private static final Map<String, String> TENANT = Map.of("tenant", "true");
    private static final String SHARED =
            "{database: {sqlite: {}}, namespaces: {selector: {matchLabels: {tenant: \"true\"}}, limits: {specSize: 4Ki}}}";
    private static final String REF = "runtimeRef: {name: default, namespace: shop}";
    private static final String COLLECTOR =
            "{" + REF + ", webhook: {verify: {type: GitHub, secretRefs: [{name: hook, key: secret}]}}}";
    private static final SecretRef HOOK = new SecretRef("hook", "secret");
    private static final String TOKENS = "admin-hermes-default.shop";

    private MockCluster cluster;

    @BeforeEach
    void start() throws IOException {
        cluster = new MockCluster();
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void namespacesAttachWithTheirOwnSecretsAndTokensUntilConsentIsWithdrawn(boolean fromAny) throws IOException {
        share(fromAny);
        HasMetadata own = collector("shop", "shop's");
        HasMetadata billing = collector("billing", "billing's");
        HasMetadata search = collector("search", "search's");
        HasMetadata stranger = collector("stranger", "stranger's");

        List.of(own, billing, search).forEach(resource -> cluster.await(resource, "Ready", "Ready"));
        assertThat(cluster.await(stranger, "Ready", "NamespaceNotAllowed")).contains("namespaces.selector");
        assertThat(cluster.status(billing).path("summary").asText()).contains("/hooks/billing/in");
        Secrets secrets = cluster.mounted("default").secrets();
        assertThat(secrets.in("").text(HOOK)).isEqualTo("shop's");
        assertThat(secrets.in("billing").text(HOOK)).isEqualTo("billing's");
        assertThat(secrets.in("stranger").find(HOOK)).isEmpty();
        assertThat(tokens("stranger")).isNull();
        String token = value(tokens("billing"), "operator");
        assertThat(holder(token)).contains("billing.operator");
        assertThat(holder(value(tokens("search"), "viewer"))).contains("search.viewer");
        var template = cluster.deployment().getSpec().getTemplate();
        JsonNode undisturbed = cluster.status(search);

        cluster.namespace("billing", Map.of());

        cluster.await(billing, "Ready", "NamespaceNotAllowed");
        assertThat(cluster.mounted("default").secretManifests())
                .extracting(SecretManifest::namespace)
                .containsExactlyInAnyOrder("shop", "search");
        assertThat(holder(token)).isEmpty();
        assertThat(tokens("billing")).isNull();
        assertThat(cluster.status(search)).isEqualTo(undisturbed);
        assertThat(cluster.deployment().getSpec().getTemplate()).isEqualTo(template);

        cluster.client.namespaces().withName("search").delete();
        eventually()
                .until(() -> cluster.mounted("default").resources().collectors().size() == 1);
        cluster.await(own, "Ready", "Ready");
    }

    @Test
    void whatOneNamespaceCannotHaveStopsNoOther() throws IOException {
        share(true);
        cluster.secret("billing", TOKENS, false, Map.of("password", "theirs"));
        HasMetadata large = collector("billing", Given.noise(5000));
        HasMetadata script =
                cluster.apply("billing", "Executor", "out", "{" + REF + ", script: {interpreter: sh, source: date}}");
        cluster.await(collector("shop", "shop's"), "Ready", "Ready");
        HasMetadata unshared = cluster.apply(
                "billing",
                "Route",
                "all",
                "{" + REF + ", match: {collectors: [shop/in]}, actions: [{name: a, executorRef: {name: out}}]}");

        assertThat(cluster.await(large, "ResolvedRefs", "LimitExceeded")).contains("4Ki");
        assertThat(cluster.await(large, "Degraded", "TokensMissing")).contains(TOKENS);
        cluster.await(script, "Accepted", "KindNotAllowed");
        cluster.await(unshared, "ResolvedRefs", "RefNotPermitted");
        cluster.await(collector("search", "small"), "Ready", "Ready");
        assertThat(tokens("billing").getData()).containsOnlyKeys("password");
    }

    @Test
    void aRestartKeepsTokensAndLastGoodVersionsAndARemovedTokenIsReplaced() throws IOException {
        share(true);
        String route = "{" + REF + ", match: {expression: \"%s\"}, actions: [{name: a, executorRef: {name: out}}]}";
        cluster.await(cluster.apply("billing", "Executor", "out", "{" + REF + ", log: {}}"), "Ready", "Ready");
        cluster.await(cluster.apply("billing", "Route", "all", route.formatted("true")), "Ready", "Ready");
        cluster.await(cluster.apply("billing", "Route", "all", route.formatted("1 >")), "Ready", "Invalid");
        ConfigMap before = cluster.configMap();
        Secret tokens = tokens("billing");

        cluster.restartOperator();
        cluster.client.resource(tokens.edit().removeFromData("viewer").build()).update();

        eventually().until(() -> holder(value(tokens("billing"), "viewer")).isPresent());
        assertThat(holder(value(tokens, "viewer"))).isEmpty();
        assertThat(holder(value(tokens, "operator"))).isPresent();
        cluster.client
                .resource(tokens("billing")
                        .edit()
                        .addToData("operator", "d2Vhaw==")
                        .build())
                .update();
        eventually().until(() -> holder(value(tokens("billing"), "operator")).isPresent());
        assertThat(holder("weak")).isEmpty();
        assertThat(cluster.configMap().getData()).isEqualTo(before.getData());

        cluster.client.resources(HermesRuntime.class).withName("default").delete();
        eventually().until(() -> tokens("billing") == null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"billing", "billing,shop"})
    void aWatchedNamespaceWithoutRightsIsSkippedUntilTheyReturn(String watched) throws IOException {
        HasMetadata runtime = cluster.apply("billing", "Runtime", "default", "{database: {sqlite: {}}}");
        cluster.forbidden.add("billing");
        cluster.watched = Set.of(watched.split(",", -1));
        cluster.restartOperator();

        assertThat(cluster.metrics()).contains("hermes_operator_namespace_skipped{watched=\"billing\"} 1");
        if (cluster.watched.contains("shop")) {
            cluster.await(cluster.apply("Executor", "out", "{log: {}}"), "Ready", "RuntimeNotFound");
        }

        cluster.forbidden.clear();
        cluster.await(runtime, "Ready", "NoReadyPod");

        cluster.forbidden.add("billing");
        eventually().until(cluster::metrics, metrics -> metrics.contains("{watched=\"billing\"} 1"));
        cluster.forbidden.clear();
        cluster.await(cluster.apply("billing", "Executor", "out", "{log: {}}"), "Ready", "NoReadyPod");
    }

    private void share(boolean fromAny) throws IOException {
        cluster.namespace("billing", TENANT);
        cluster.namespace("search", TENANT);
        cluster.namespace("stranger", Map.of());
        cluster.attachFromAnyNamespace = fromAny;
        cluster.watched = fromAny ? Set.of("shop") : Set.of("shop", "billing", "search", "stranger");
        cluster.restartOperator();
        cluster.apply("Runtime", "default", SHARED);
        cluster.runPod();
    }

    private HasMetadata collector(String namespace, String secret) {
        cluster.secret(namespace, "hook", true, Map.of("secret", secret));
        return cluster.apply(namespace, "Collector", "in", COLLECTOR);
    }

    private Secret tokens(String namespace) {
        return cluster.client.secrets().inNamespace(namespace).withName(TOKENS).get();
    }

    private Optional<String> holder(String token) {
        Secret mounted =
                cluster.client.secrets().withName("admin-hermes-default").get();
        return mounted.getData().keySet().stream()
                .filter(key -> value(mounted, key).equals(token))
                .findFirst();
    }

    private static String value(Secret secret, String key) {
        return new String(Base64.getDecoder().decode(secret.getData().getOrDefault(key, "")), UTF_8);
    }
}
