package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.hermes.crds.collector.Verify;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.match.EventReader;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds docs/providers.md to the providers' files. With {@code -Dregenerate} it writes the generated part first. */
class ProviderPageTest {
    private static final String COMMAND = "./mvnw -pl rules -am test -Dregenerate";
    private static final String MARK =
            "<!-- The rest is generated from rules/src/main/resources/providers by: " + COMMAND + " -->\n";
    private static final Path PAGE = Project.root().resolve("docs/providers.md");

    @Test
    void theTableMatchesTheProvidersFiles() throws IOException {
        String expected = writtenPart() + MARK + ProviderTable.markdown();
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(PAGE)
                .as("docs/providers.md is stale; run %s", COMMAND)
                .content(UTF_8)
                .isEqualTo(expected);
    }

    @Test
    void eachRecipeForABatchNamesTheEventsOfItsProvidersVector() throws IOException {
        List<List<String>> recipes = writtenPart()
                .lines()
                .filter(line -> line.matches("\\| `[A-Z].*"))
                .map(line -> Splitter.on('|').trimResults().omitEmptyStrings().splitToList(line.replace("`", "")))
                .toList();

        assertThat(recipes)
                .map(recipe -> Verify.Type.valueOf(recipe.get(0)))
                .containsExactlyInAnyOrderElementsOf(Providers.named().stream()
                        .filter(type ->
                                String.valueOf(Providers.file(type).setup()).contains("(#batches)"))
                        .toList());
        assertThat(recipes).allSatisfy(recipe -> {
            var collector = Rules.parse("""
                    {apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: it},
                     spec: {webhook: {verify: {type: None}}, split: %s, event: {id: "%s", type: "%s"}}}""".formatted(recipe.get(1), recipe.get(2), recipe.get(3)))
                    .collector("it")
                    .orElseThrow();
            String body = Providers.file(Verify.Type.valueOf(recipe.get(0))).vectors().stream()
                    .map(vector -> requireNonNull(vector.body()))
                    .filter(text -> text.startsWith("{"))
                    .findFirst()
                    .orElseThrow();

            var readings = new EventReader("it", collector)
                    .read(Message.of(Body.of(body.getBytes(UTF_8), Body.JSON)), Webhooks.NOW);

            assertThat(readings)
                    .isNotEmpty()
                    .allSatisfy(reading -> assertThat(reading.problem()).isNull());
            assertThat(readings).map(reading -> reading.event().id()).doesNotHaveDuplicates();
        });
    }

    private static String writtenPart() throws IOException {
        return Splitter.on(MARK).splitToList(Files.readString(PAGE)).get(0);
    }
}
