package io.hermes.e2e.tutorial;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.hermes.testkit.Docs;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Does what docs/tutorial.md tells its reader to do, in a folder that stands for the checkout. */
public final class TutorialReader {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\n(.*?)^```");
    private static final Pattern ONLY_LOOKS = Pattern.compile("^(\\./hermes (trace|explain)|kubectl logs) ");

    /** A fenced block of the page. */
    public record Block(String language, String text) {}

    private final Path folder;
    private final Map<String, String> environment;

    public TutorialReader(Path folder, Map<String, String> environment) throws IOException {
        this.folder = folder;
        this.environment = environment;
        Files.createSymbolicLink(folder.resolve("hermes"), Project.launcher());
    }

    /** The blocks under a heading of the second level, once the test has put in its own ports and names. */
    public static List<Block> blocks(String heading, UnaryOperator<String> adapt) {
        String section = Splitter.on("\n## ")
                .splitToStream(Docs.page("tutorial.md"))
                .filter(text -> text.startsWith(heading + "\n"))
                .findFirst()
                .orElseThrow();
        return BLOCK.matcher(adapt.apply(section))
                .results()
                .map(block -> new Block(block.group(1), block.group(2)))
                .toList();
    }

    /** Saves YAML, runs a script, or holds a session's commands to the output that it shows. */
    public void follow(Block block) throws IOException, InterruptedException {
        switch (block.language()) {
            case "yaml" -> save(block.text());
            case "sh" -> run(block.text());
            case "console" -> {
                for (String step :
                        Splitter.onPattern("(?m)^\\$ ").omitEmptyStrings().split(block.text())) {
                    int end = step.indexOf('\n');
                    check(step.substring(0, end), step.substring(end + 1));
                }
            }
            default -> throw new IllegalArgumentException("nothing checks a block of " + block.language());
        }
    }

    /** Runs a script that must succeed, and gives its output. */
    public String run(String script) throws IOException, InterruptedException {
        Process process = shell(script).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", script, output).isZero();
        return output;
    }

    /** Starts a command that keeps its terminal. */
    public Process start(String command, Path log) throws IOException {
        return shell("exec " + command).redirectOutput(log.toFile()).start();
    }

    private void save(String yaml) throws IOException {
        Path file = folder.resolve(yaml.substring("# ".length(), yaml.indexOf('\n')));
        Files.writeString(file, yaml);
    }

    private void check(String command, String shown) throws IOException, InterruptedException {
        if (ONLY_LOOKS.matcher(command).find()) {
            // The reader looks again until it has happened. `explain` exits with 1 if no route fires.
            eventually()
                    .atMost(Duration.ofMinutes(3))
                    .untilAsserted(() -> assertShows(command, run(command + " || true"), shown));
        } else {
            // A slow replay reports its progress on standard error, which the page leaves out.
            assertShows(command, run(command + " 2>errors || { cat errors; false; }"), shown);
        }
    }

    private static void assertShows(String command, String output, String shown) {
        String pattern = steady(shown)
                .lines()
                .map(line -> line.equals("...") ? "(.*\n)*" : Pattern.quote(line + "\n"))
                .collect(joining());
        assertThat(steady(output)).as(command).matches(pattern);
    }

    /** Leaves out what differs from run to run: times, durations, and so the widths of columns. */
    private static String steady(String text) {
        return text.replaceAll("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d|\\b\\d+ms\\b", "")
                .replaceAll(" +", " ");
    }

    private ProcessBuilder shell(String script) {
        var shell = new ProcessBuilder("bash", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().putAll(environment);
        return shell;
    }
}
