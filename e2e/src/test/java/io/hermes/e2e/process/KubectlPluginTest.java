package io.hermes.e2e.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher as kubectl starts it: through a link, with the user's kubeconfig. */
class KubectlPluginTest {
    private static final String NO_PODS = "{\"apiVersion\": \"v1\", \"kind\": \"PodList\"}";

    @TempDir
    private Path folder;

    @AutoClose
    private final Target apiServer = new Target();

    private String plugin(String kubeconfig, String... args) throws IOException {
        Path link = folder.resolve("kubectl-hermes");
        if (!Files.exists(link)) {
            Files.createSymbolicLink(link, Project.launcher().resolveSibling("kubectl-hermes"));
        }
        var command = new ProcessBuilder(link.toString()).redirectErrorStream(true);
        command.command().addAll(List.of(args));
        command.environment()
                .put(
                        "KUBECONFIG",
                        Files.writeString(folder.resolve("config"), kubeconfig).toString());
        return new String(command.start().getInputStream().readAllBytes(), UTF_8);
    }

    private String kubeconfig() {
        return """
                apiVersion: v1
                kind: Config
                current-context: here
                contexts: [{name: here, context: {cluster: here, namespace: shop}}]
                clusters: [{name: here, cluster: {server: "%s"}}]
                """.formatted(apiServer.url());
    }

    @Test
    void itLooksInTheContextsNamespaceUnlessOneIsNamed() throws IOException {
        apiServer.answer(request -> Target.Answer.of(200, NO_PODS));

        assertThat(plugin(kubeconfig(), "status")).contains("the namespace shop has no Hermes pods");
        assertThat(plugin(kubeconfig(), "-n", "bank", "status")).contains("the namespace bank has no Hermes pods");
        assertThat(apiServer.requests())
                .extracting(request -> request.uri().getPath())
                .filteredOn(path -> path.endsWith("/pods"))
                .containsExactly("/api/v1/namespaces/shop/pods", "/api/v1/namespaces/bank/pods");
    }

    @Test
    void anAttachedNamespaceFindsTheSharedRuntimeAndItsOwnToken() throws IOException {
        Map<String, String> objects = Map.of(
                "/apis/hermes.io/v1alpha1/namespaces/shop/hermesroutes", """
                {"apiVersion": "hermes.io/v1alpha1", "kind": "HermesRouteList", "items": [{"apiVersion": "hermes.io/v1alpha1",
                  "kind": "HermesRoute", "metadata": {"name": "r"}, "spec": {"runtimeRef": {"name": "shared", "namespace": "platform"}}}]}""",
                "/api/v1/namespaces/platform/pods", """
                {"apiVersion": "v1", "kind": "PodList", "items": [{"metadata": {"name": "p", "labels": {"hermes.io/runtime": "shared"}},
                  "status": {"conditions": [{"type": "Ready", "status": "True"}]}}]}""");
        apiServer.answer(request -> Target.Answer.of(
                request.uri().getPath().contains("/secrets/") ? 404 : 200,
                objects.getOrDefault(request.uri().getPath(), NO_PODS)));

        assertThat(plugin(kubeconfig(), "status")).contains("the Secret admin-hermes-shared.platform has no key");
        assertThat(apiServer.requests())
                .extracting(request -> request.uri().getPath())
                .endsWith("/api/v1/namespaces/shop/secrets/admin-hermes-shared.platform");
    }

    @Test
    void statusOfAllNamespacesAsksEachRuntimeInItsOwn() throws IOException {
        String runtimes = """
                {"apiVersion": "hermes.io/v1alpha1", "kind": "HermesRuntimeList", "items": [
                  {"apiVersion": "hermes.io/v1alpha1", "kind": "HermesRuntime", "metadata": {"namespace": "shop", "name": "default"}},
                  {"apiVersion": "hermes.io/v1alpha1", "kind": "HermesRuntime", "metadata": {"namespace": "bank", "name": "ledger"}}]}""";
        apiServer.answer(request -> Target.Answer.of(
                200, request.uri().getPath().equals("/apis/hermes.io/v1alpha1/hermesruntimes") ? runtimes : NO_PODS));

        assertThat(plugin(kubeconfig(), "status", "-A"))
                .containsPattern("bank +ledger +unreachable .*\\Rshop +default +unreachable")
                .contains("bank/ledger: the namespace bank has no Hermes pods");
        assertThat(plugin(kubeconfig(), "status", "-A", "-n", "shop")).contains("leave out");
    }

    @Test
    void aKubeconfigThatDoesNotParseIsNamedAsTheCause() throws IOException {
        assertThat(plugin("{users: [{token: hidden", "status"))
                .contains("your kubeconfig cannot be read")
                .doesNotContain("hidden");
    }
}
