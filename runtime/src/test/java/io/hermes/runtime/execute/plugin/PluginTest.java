package io.hermes.runtime.execute.plugin;

import static io.hermes.runtime.execute.Rig.run;
import static io.hermes.runtime.execute.Rig.verdict;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.report.Trouble;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
    @TempDir
    static Path plugins;

    private final Rig rig = new Rig(plugins);

    /** Builds the example as its README does, and beside it a plugin that misbehaves and one that cannot load. */
    @BeforeAll
    static void build(@TempDir Path work) throws IOException {
        Path example = Project.root().resolve("examples/plugin");
        Path rude = Files.writeString(work.resolve("Rude.java"), """
                import io.hermes.runtime.execute.Executor;
                import java.util.*;
                import java.util.concurrent.*;

                public class Rude implements io.hermes.runtime.execute.plugin.ExecutorPlugin {
                    public String name() { return "rude"; }
                    public Executor create(Map<String, String> config) {
                        return calls -> switch (calls.get(0).param("how").orElseThrow()) {
                            case "throws" -> throw new NoClassDefFoundError(config.get("missing"));
                            case "blocks" -> { new Semaphore(0).acquireUninterruptibly(); yield null; }
                            default -> CompletableFuture.completedFuture(List.of());
                        };
                    }
                }""");
        tool(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                work,
                rude,
                example.resolve("src/example/FolderPlugin.java"));
        tool(
                "jar",
                "cf",
                plugins.resolve("folder.jar"),
                "-C",
                work,
                "example",
                "-C",
                example.resolve("resources"),
                ".");
        Files.writeString(
                Files.createDirectories(work.resolve("META-INF/services")).resolve(ExecutorPlugin.class.getName()),
                "Rude");
        Path several = Files.createDirectory(plugins.resolve("rude"));
        tool("jar", "cf", several.resolve("classes.jar"), "-C", work, "Rude.class");
        tool("jar", "cf", several.resolve("services.jar"), "-C", work, "META-INF");
        Files.copy(several.resolve("services.jar"), plugins.resolve("broken.jar"));
    }

    private static void tool(String name, Object... arguments) {
        String[] words = List.of(arguments).stream().map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void theExampleWritesAFileForEachEvent(@TempDir Path out) {
        Outcome outcome = run(rig.executor("{plugin: {name: folder, config: {path: '" + out + "'}}}"), rig.call("{ }"));

        assertThat(verdict(outcome)).isEqualTo("SUCCEEDED");
        assertThat(out.resolve("k1")).hasContent("{ }");
    }

    @Test
    void aWrongNameOrConfigIsExplained() {
        assertThatThrownBy(() -> rig.executor("{plugin: {name: fodler}}"))
                .hasMessageContainingAll("no plugin \"fodler\"", "has folder, rude", "broken.jar does not load");
        assertThatThrownBy(() -> rig.executor("{plugin: {name: folder}}"))
                .hasMessage("the plugin folder does not start: set config.path to the folder");
    }

    @Test
    void aPluginThatThrowsBlocksOrMiscountsHarmsOnlyItsOwnCalls() {
        rig.secretsByKey.put("class", "Gone");
        Executor rude = rig.executor("{plugin: {name: rude, secretConfig: {missing: {name: s, key: class}}}}");

        assertThat(rude.execute(List.of(rig.call("1", "how", "blocks")))).isNotDone();
        assertThat(run(rude, rig.call("1", "how", "throws")).message())
                .isEqualTo("java.lang.NoClassDefFoundError: Gone");
        assertThat(verdict(run(rude, rig.call("1", "how", "miscounts")))).isEqualTo("RETRY PluginFailed");
    }

    @Test
    void aPluginThatWasCompiledAgainstTheFirstReleaseStillWorks() {
        try (var old = new Rig(Project.root().resolve("runtime/src/test/resources/released/0.1.0-plugin"))) {
            Executor recorder = old.executor("{plugin: {name: recorder, config: {token: t0ken}}}");
            List<Outcome> outcomes = run(
                    recorder,
                    Stream.of("", "retry", "unreachable", "failed")
                            .map(answer -> old.call("{ }", "answer", answer))
                            .toList());

            assertThat(outcomes)
                    .map(Rig::verdict)
                    .containsExactly("SUCCEEDED", "RETRY Busy", "UNREACHABLE Down", "FAILED Refused");
            assertThat(outcomes.get(0).output()).asString(UTF_8).isEqualTo("e1 order.paid k1 { }");
            assertThat(outcomes.get(1).retryAfter()).hasSeconds(7);
            assertThat(recorder.credentials()).containsExactly("t0ken");
            recorder.close();
            assertThat(recorder.trouble()).map(Trouble::reason).contains("Closed");
        }
    }
}
