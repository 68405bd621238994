package io.hermes.cli.argo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.rules.Run;
import io.hermes.rules.manifest.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the engine on imported filters, with events that Argo lets pass and events that it discards. */
class ImportedFiltersTest {
    static List<JsonNode> filters() {
        return YamlReader.resource(ImportedFiltersTest.class.getResource("filters.yaml"))
                .valueStream()
                .toList();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("filters")
    void aRouteFiresForTheEventsThatArgoLetsPass(JsonNode example, @TempDir Path folder) throws IOException {
        var dependency = Nodes.object("name", "d", "eventSourceName", "hook", "eventName", "hook");
        example.path("dependency").forEachEntry(dependency::set);
        var source = Nodes.object("endpoint", "/hook", "filter", example.get("source"));
        String argo = """
                {kind: EventSource, metadata: {name: hook}, spec: {%s: {hook: %s}}}
                ---
                {kind: Sensor, metadata: {name: s}, spec: {dependencies: [%s], triggers: [{template: {name: t, log: {}}}]}}
                """.formatted(
                        example.path("type").asText("webhook"),
                        example.has("type") ? Nodes.object("webhook", source) : source,
                        dependency);
        Run imported = Run.hermes("import", "argo", Files.writeString(folder.resolve("argo.yaml"), argo));
        assertThat(imported.exit()).as(imported.err()).isZero();

        var tests = Nodes.object("kind", "HermesTest");
        for (String outcome : List.of("passes", "discards")) {
            for (var event : example.path(outcome)) {
                tests.withArray("cases")
                        .add(Nodes.object(
                                "name",
                                outcome + " " + event,
                                "request",
                                event.has("request") ? event.get("request") : Nodes.object("json", event),
                                "expect",
                                Nodes.object("routes", outcome.equals("passes") ? List.of("s") : List.of())));
            }
        }
        Run run =
                Run.hermes("test", Files.writeString(folder.resolve("hermes.yaml"), imported.out() + "---\n" + tests));

        assertThat(run.exit())
                .as("%s%n%s%s%s", example.path("name"), imported.out(), run.out(), run.err())
                .isZero();
    }
}
