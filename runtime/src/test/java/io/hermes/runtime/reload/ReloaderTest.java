package io.hermes.runtime.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.SecretRef;
import io.hermes.runtime.config.Configuration;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloaderTest {
    private static final SecretRef KEY = new SecretRef("hook-key", "secret");
    private static final String COLLECTOR =
            Yaml.collector("in", "webhook: {verify: {type: Bearer, secretRefs: [{name: hook-key, key: secret}]}}");
    private static final String LOG = Yaml.executor("out", "log: {}");

    @TempDir
    private Path folder;

    private Reloader reloader;

    private static String route(String expression) {
        return Yaml.route(
                "all", "match: {expression: '" + expression + "'}, actions: [{name: a, executorRef: {name: out}}]");
    }

    private Optional<Configuration> load(Sources sources) throws IOException {
        reloader = new Reloader(sources, null);
        return enforced(reloader.load());
    }

    private Optional<Configuration> load() throws IOException {
        return load(new Sources(List.of(folder), Optional.empty(), Map.of()));
    }

    private Optional<Configuration> edit(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
        assertThat(reloader.poll()).as("a file that may still be being written").isEmpty();
        return enforced(reloader.poll());
    }

    private Optional<Configuration> enforced(Optional<Configuration> configuration) {
        configuration.ifPresent(reloader::enforce);
        return configuration;
    }

    private String expression() {
        return reloader.current()
                .rules()
                .route("all")
                .orElseThrow()
                .spec()
                .match()
                .expression();
    }

    @Test
    void anInvalidOrUnreadableEditLeavesTheLastGoodVersion() throws IOException {
        Files.writeString(
                folder.resolve("a.yaml"), COLLECTOR + Yaml.secret("hook-key", "secret", "one") + LOG + route("true"));
        load();

        edit("a.yaml", COLLECTOR + Yaml.secret("hook-key", "secret", "two") + LOG + route("1 +"));
        assertThat(expression()).isEqualTo("true");
        edit("a.yaml", "{ not yaml");
        assertThat(expression()).isEqualTo("true");
        assertThat(reloader.current().secrets().text(KEY)).isEqualTo("two");

        edit("a.yaml", COLLECTOR + LOG + route("false"));
        assertThat(expression()).isEqualTo("false");
        assertThat(reloader.current().secrets().find(KEY))
                .as("a deleted Secret")
                .isEmpty();
    }

    @Test
    void mistakesAtTheFirstStartAreShownWithTheirLines() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), LOG + route("1 +"));

        assertThatThrownBy(this::load)
                .isInstanceOf(InvalidManifestsException.class)
                .hasMessageContaining("a.yaml:4");
    }

    @Test
    void aMisspeltRuntimeIsRefusedWithTheNamesThatExist() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), LOG);
        var misspelt = new Reloader(new Sources(List.of(folder), Optional.empty(), Map.of()), "defualt");

        assertThatThrownBy(misspelt::load)
                .isInstanceOf(InvalidManifestsException.class)
                .hasMessageEndingWith("default; choose one with --runtime");
    }

    @Test
    void manifestsAndSecretsAreLoadedOnlyAsAMatchingPair() throws IOException {
        Files.writeString(folder.resolve("manifests.yaml"), LOG + route("true"));
        Files.writeString(folder.resolve("manifests.revision"), "2");
        Files.writeString(folder.resolve("secrets.revision"), "1");
        assertThat(load()).isEmpty();

        assertThat(edit("secrets.revision", "2\n")).map(Configuration::revision).contains(2L);
    }

    @Test
    void aMountLoadsOnceItHasAllOfItsIndexAndNoUnreadableDocumentHoldsItUp() throws IOException {
        Files.writeString(folder.resolve("manifests.yaml"), LOG);
        Files.writeString(folder.resolve("manifests.revision"), "1");
        Files.writeString(folder.resolve("manifests.index"), "first\nsecond\n");
        Files.writeString(folder.resolve("first"), "---\nkind: [\n");
        assertThat(load()).isEmpty();

        Files.writeString(folder.resolve("second"), route("true"));
        enforced(reloader.poll());
        assertThat(expression()).isEqualTo("true");

        Files.writeString(folder.resolve("manifests.index"), "first\n");
        edit("manifests.revision", "22");
        assertThat(reloader.current().rules().route("all")).isEmpty();
    }

    @Test
    void secretsComeFromAFolderOrTheEnvironment(@TempDir Path secrets) throws IOException {
        Files.writeString(folder.resolve("a.yaml"), COLLECTOR);
        load(new Sources(
                List.of(folder),
                Optional.of(secrets),
                Map.of("HERMES_SECRET_HOOK_KEY_SECRET", "from the environment")));
        assertThat(reloader.current().secrets().text(KEY)).isEqualTo("from the environment");

        Files.writeString(Files.createDirectory(secrets.resolve("hook-key")).resolve("secret"), "from a file\r\n");
        reloader.poll();
        enforced(reloader.poll());

        assertThat(reloader.current().secrets().text(KEY)).isEqualTo("from a file");
    }
}
