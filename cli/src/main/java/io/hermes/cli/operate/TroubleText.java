package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.terminal.Output;

/** One trouble as a paragraph: where, why, since when, and the remedy. */
final class TroubleText {
    private TroubleText() {}

    /** {@code runtime} goes before the resource's name, where several runtimes are shown. */
    static void print(Output output, String runtime, JsonNode trouble) {
        output.line("");
        output.line("%s%s %s: %s since %s"
                .formatted(
                        runtime,
                        text(trouble, "kind"),
                        text(trouble, "name"),
                        text(trouble, "reason"),
                        Cells.time(trouble, "since")));
        // It may hold YAML to apply.
        text(trouble, "message").lines().forEach(line -> output.line("  " + line));
        output.line("  " + text(trouble, "remedy"));
    }
}
