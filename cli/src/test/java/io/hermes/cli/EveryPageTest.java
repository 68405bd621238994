package io.hermes.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.cli.rules.Run;
import io.hermes.testkit.Docs;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** What holds for each page, so that a new one is checked without being listed. */
class EveryPageTest {
    private static final Path ROOT = Project.root();

    static List<String> pages() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    /** Some pages have tests of their own: one shows mistakes, one adds a kind, and the SDK's YAML is no manifest. */
    static Stream<String> pagesWithManifests() throws IOException {
        return pages().stream()
                .filter(page ->
                        !List.of("checking-rules.md", "connectors.md", "sdk.md").contains(page))
                .filter(page -> !Docs.blocks(page, "yaml").isEmpty());
    }

    private static List<Path> allMarkdown() throws IOException {
        List<Path> all = new ArrayList<>();
        for (Map.Entry<String, Integer> depth :
                Map.of(".", 1, "docs", 1, "examples", 2).entrySet()) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(depth.getKey()), depth.getValue())) {
                files.filter(file -> file.toString().endsWith(".md")).forEach(all::add);
            }
        }
        return all;
    }

    private static List<MatchResult> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }

    /** As GitHub makes them from headings. */
    private static List<String> anchors(Path file) throws IOException {
        return find("(?m)^#+ (.*)", Files.readString(file).replaceAll("(?ms)^```.*?^```", "")).stream()
                .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
                .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pagesWithManifests")
    void itsManifestsAreValidAndPassItsTests(String page, @TempDir Path folder) throws IOException {
        String manifests = Docs.manifests(page);
        Path file = Files.writeString(folder.resolve("page.yaml"), manifests);

        assertThat(Docs.blocks(page, "yaml")).allMatch(block -> block.contains("kind: Hermes"));
        assertThat(Run.hermes("validate", file).out()).endsWith("no errors\n");
        if (manifests.contains("kind: HermesTest")) {
            assertThat(Run.hermes("test", file).out()).endsWith(" passed, 0 failed\n");
        }
    }

    @Test
    void theReadmeLeadsToEachPage() throws IOException {
        String readme = Files.readString(ROOT.resolve("README.md"));

        assertThat(pages()).allMatch(page -> readme.contains("](docs/" + page + ")"));
    }

    @Test
    void eachLinkHasItsFileAndItsHeading() throws IOException {
        for (Path file : allMarkdown()) {
            for (MatchResult link : find("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)", Files.readString(file))) {
                Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
                assertThat(target).as("%s in %s", link.group(), file).exists();
                if (link.group(2) != null) {
                    assertThat(anchors(target))
                            .as("%s in %s", link.group(), file)
                            .contains(link.group(2));
                }
            }
        }
    }

    @Test
    void eachCommandAndOptionThatIsNamedExists() throws IOException {
        Map<String, CommandLine> commands = Main.commandLine().getSubcommands();
        for (Path file : allMarkdown()) {
            for (MatchResult call : find(
                    "(?m)(?:^|`|\\$ |\\./|\\| |kubectl )hermes ([a-z][a-z-]*)([^`|\\n]*)", Files.readString(file))) {
                assertThat(commands).as("%s in %s", call.group(), file).containsKey(call.group(1));
                CommandLine command = commands.get(call.group(1));
                String next = call.group(2).strip().split(" ", 2)[0];
                assertThat(command.getSubcommands()
                                .getOrDefault(next, command)
                                .getCommandSpec()
                                .optionsMap()
                                .keySet())
                        .as("%s in %s", call.group(), file)
                        .containsAll(find(" (--?[a-zA-Z][a-z-]*)", call.group(2)).stream()
                                .map(option -> option.group(1))
                                .toList());
            }
        }
    }

    @Test
    void thePageOnRunningHasEachOptionOfRun() {
        assertThat(Main.commandLine()
                        .getSubcommands()
                        .get("run")
                        .getCommandSpec()
                        .options())
                .filteredOn(option -> !option.usageHelp() && !option.versionHelp())
                .allSatisfy(option -> assertThat(Docs.page("running.md")).contains("`" + option.longestName() + "`"));
    }
}
