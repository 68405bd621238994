package io.hermes.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Output;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.runtime.RuntimeStatus;
import io.hermes.runtime.Hermes;
import io.hermes.runtime.Settings;
import io.hermes.runtime.admin.AdminTokens;
import io.hermes.runtime.reload.Sources;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** {@code status -A} over a real runtime, and one that cannot be reached. */
class ClusterStatusTest {
    private record Listening(int port, int adminPort) implements Endpoints {}

    @CommandLine.Command
    private static final class WithOutput {
        @Mixin
        Output output;
    }

    private static HermesRuntime runtime(String namespace) {
        var runtime = new HermesRuntime();
        runtime.setMetadata(new ObjectMetaBuilder()
                .withNamespace(namespace)
                .withName("default")
                .build());
        return runtime;
    }

    @Test
    void eachRuntimeHasARowAndEachTroubleItsRemedy(@TempDir Path folder) throws IOException {
        Path manifests = Files.writeString(
                folder.resolve("shop.yaml"),
                Yaml.secret("hook", "key", "the-secret")
                        + Yaml.collector(
                                "orders", "webhook: {verify: {type: Bearer, secretRefs: [{name: hook, key: key}]}}"));
        HermesRuntime silent = runtime("bank");
        var unready = new ConditionBuilder()
                .withType("Ready")
                .withStatus("False")
                .withReason("NoReadyPod")
                .withMessage("spec.replicas is 0.")
                .build();
        silent.setStatus(new RuntimeStatus(1, null, List.of(unready), null, null, 0, 0, null, null, null));
        var printed = new StringWriter();
        var command = new WithOutput();
        new CommandLine(command).setOut(new PrintWriter(printed)).parseArgs();

        try (Hermes hermes = Hermes.start(new Settings(
                new Sources(List.of(manifests), Optional.empty(), Map.of()),
                Optional.empty(),
                folder,
                new Settings.Storage(Optional.empty(), Optional.empty(), Optional.empty()),
                new Settings.Ports("127.0.0.1", 0, 0),
                new Settings.Access(AdminTokens.of(Endpoints.ADMIN_TOKEN), false, folder.resolve("plugins")),
                Optional.empty()))) {
            var shop = new Listening(hermes.port(), hermes.adminPort());
            Function<HermesRuntime, JsonNode> health = runtime -> {
                if (runtime.getMetadata().getNamespace().equals("bank")) {
                    throw CommandException.failure("no pod is ready");
                }
                return shop.api("/health");
            };
            assertThat(ClusterStatus.ask(List.of(runtime("shop")), health).print(command.output))
                    .isZero();
            for (int i = 0; i < 3; i++) {
                shop.post("/hooks/orders", "{}", "Authorization", "Bearer wrong");
            }
            assertThat(ClusterStatus.ask(List.of(runtime("shop"), silent), health)
                            .print(command.output))
                    .isEqualTo(1);
        }

        assertThat(printed.toString())
                .containsPattern("bank +default +unreachable .*\\Rshop +default +degraded +0 +- +0 +Refusing")
                .contains(
                        "bank/default: no pod is ready. Its status says NoReadyPod: spec.replicas is 0.",
                        "shop/default: HermesCollector orders: Refusing since",
                        "Compare the sender's secret");
    }
}
