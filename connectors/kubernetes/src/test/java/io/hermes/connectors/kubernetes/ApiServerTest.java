package io.hermes.connectors.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Json;
import io.hermes.testkit.Target;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiServerTest {
    private static final List<Need> NEEDS = List.of(new Need("batch", "jobs", "shop", List.of("list", "watch")));

    @AutoClose
    private final Target server = new Target();

    @AutoClose
    private ApiServer api;

    @TempDir
    Path folder;

    @BeforeEach
    void mountAToken() throws IOException {
        mountToken("first");
        api = new ApiServer(Credentials.pod(URI.create(server.url()), folder), new Account("", "no"));
    }

    @Test
    void aPodActsAsTheNamedAccountOfItsOwnNamespaceWithItsLatestToken() throws IOException {
        api.client().raw("/api/v1/namespaces/shop/pods");
        String renewed = mountToken("second");
        api.client().raw("/api/v1/namespaces/shop/pods");

        assertThat(server.requests())
                .extracting(request -> request.header("impersonate-user"))
                .containsExactly("system:serviceaccount:shop:no", "system:serviceaccount:shop:no");
        assertThat(server.requests().get(1).header("authorization")).isEqualTo("Bearer " + renewed);
    }

    @Test
    void onlyKindsAreLookedUpWithoutImpersonation() {
        server.answer(request -> Target.Answer.of(200, """
                {"resources": [{"name": "jobs/status", "kind": "Job", "namespaced": true},
                               {"name": "jobs", "kind": "Job", "namespaced": true}]}"""));

        assertThat(api.resource("batch/v1", "Job").path("shop")).isEqualTo("/apis/batch/v1/namespaces/shop/jobs");
        api.client().raw("/apis/batch/v1/namespaces/shop/jobs");

        assertThat(server.requests())
                .extracting(request -> request.headers().containsKey("impersonate-user"))
                .containsExactly(false, true);
        assertThat(api.explain(catchThrowable(() -> api.resource("batch/v1", "job")), NEEDS)
                        .reason())
                .isEqualTo("KindUnknown");
    }

    @Test
    void aMissingConsentComesWithYamlThatGivesItForOneAccountOnly() {
        forbid("serviceaccounts \"no\" is forbidden: User \"system:serviceaccount:shop:hermes-default\" cannot"
                + " impersonate resource \"serviceaccounts\" in API group \"\" in the namespace \"shop\"");

        Trouble trouble = api.check(NEEDS).orElseThrow();

        assertThat(trouble.reason()).isEqualTo("ConsentMissing");
        List<Object> objects = yamlIn(trouble);
        assertThat(((Role) objects.get(0)).getRules()).singleElement().satisfies(rule -> {
            assertThat(rule.getVerbs()).containsExactly("impersonate");
            assertThat(rule.getResourceNames()).containsExactly("no");
        });
        assertThat(((RoleBinding) objects.get(1)).getSubjects().get(0).getName())
                .isEqualTo("hermes-default");
        assertThat(((Role) objects.get(2)).getRules().get(0).getVerbs()).containsExactly("list", "watch");
        assertThat(((RoleBinding) objects.get(3)).getSubjects().get(0).getName())
                .isEqualTo("no");
    }

    @Test
    void aRightAcrossTheClusterComesAsAClusterRole() {
        server.answer(request -> Target.Answer.of(201, "{\"status\": {\"allowed\": false}}"));

        Trouble trouble =
                api.check(List.of(new Need("", "nodes", null, List.of("list")))).orElseThrow();

        assertThat(trouble.reason()).isEqualTo("RightMissing");
        assertThat(trouble.message()).startsWith("The ServiceAccount shop/no may not list nodes across the cluster.");
        assertThat(yamlIn(trouble)).hasExactlyElementsOfTypes(ClusterRole.class, ClusterRoleBinding.class);
    }

    @Test
    void aQuotaIsNotAMissingRight() {
        forbid("jobs.batch \"a\" is forbidden: exceeded quota: few");

        assertThat(api.check(NEEDS).orElseThrow().reason()).isEqualTo("ApiRefused");
    }

    @Test
    void aPodWithoutATokenSaysWhyAndFallsBackOnNothing() throws IOException {
        Files.delete(folder.resolve("token"));

        assertThat(api.check(NEEDS).orElseThrow().message()).contains("spec.kubernetesToken");
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void outsideAPodTheKubeconfigsUserActs() throws IOException {
        Path file = folder.resolve("config");
        try (var own = new ApiServer(Credentials.of(Map.of("KUBECONFIG", file.toString())), new Account("", "ci"))) {
            assertThat(own.check(NEEDS).orElseThrow().reason()).isEqualTo("NoCredentials");

            Files.writeString(file, kubeconfig(server.url()));
            own.client().raw("/api/v1/pods");

            assertThat(own.namespace()).isEqualTo("shop");
            assertThat(server.requests().get(0).headers())
                    .containsEntry("authorization", "Bearer mine")
                    .doesNotContainKey("impersonate-user");
        }
    }

    private static String kubeconfig(String url) {
        return """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test, namespace: shop}}]
                clusters: [{name: test, cluster: {server: "%s"}}]
                users: [{name: test, user: {token: mine}}]
                """.formatted(url);
    }

    private void forbid(String message) {
        server.answer(request -> Target.Answer.of(
                403, Json.text(Map.of("apiVersion", "v1", "kind", "Status", "code", 403, "message", message))));
    }

    /** With the words that status adds. */
    private static List<Object> yamlIn(Trouble trouble) {
        String yaml = trouble.message().substring(trouble.message().indexOf("---")) + " Since noon. Look: here.";
        return new KubernetesSerialization().unmarshal(new ByteArrayInputStream(yaml.getBytes(UTF_8)));
    }

    private String mountToken(String signature) throws IOException {
        byte[] claims = Json.write(Map.of("sub", "system:serviceaccount:shop:hermes-default"));
        String token = "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims) + "." + signature;
        Files.writeString(folder.resolve("token"), token);
        return token;
    }
}
