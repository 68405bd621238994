package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.CommandException;
import io.hermes.runtime.history.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Delivers duplicates that came with another body. */
@Command(name = "send-repeat", description = "Sends the duplicates of an event that came with another body, after all.")
public final class SendRepeatCommand extends RuntimeCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The first event's id, or its ref.")
    String event;

    @Parameters(index = "1..*", paramLabel = "REPEAT", description = "A repeat's ref, as hermes trace shows it.")
    List<String> repeats = List.of();

    @Option(names = "--all", description = "Send each repeat that has not been sent, oldest first.")
    boolean all;

    @Override
    int run(AdminClient hermes) {
        if (all != repeats.isEmpty()) {
            throw CommandException.wrongCall(
                    "name the repeats to send or give --all; hermes trace " + event + " lists them");
        }
        for (String repeat : repeats) {
            if (Names.asUuid(repeat).isEmpty()) {
                throw CommandException.wrongCall("\"" + repeat
                        + "\" is not a repeat's ref, which is a UUID; hermes trace " + event + " lists them");
            }
        }
        // A sent repeat has the same id as the first event.
        String path =
                "/events/" + refOf(hermes, event, each -> each.path("repeated").asBoolean());
        List<String> chosen = all
                ? hermes.get(path)
                        .path("repeats")
                        .valueStream()
                        .filter(repeat -> !repeat.hasNonNull("sentAs"))
                        .map(repeat -> text(repeat, "ref"))
                        .toList()
                : repeats.stream()
                        .map(repeat -> repeat.toLowerCase(Locale.ROOT))
                        .toList();
        if (chosen.isEmpty()) {
            throw CommandException.failure("this event has no repeat that is still to be sent");
        }
        for (String repeat : chosen) {
            JsonNode sent = hermes.post(path + "/repeats/" + repeat + "/send", Map.of());
            if (output.isJson()) {
                output.json(sent);
            } else {
                output.line("Repeat " + repeat + " is now the event " + text(sent, "ref") + " (" + text(sent, "status")
                        + ")" + (sent.hasNonNull("warning") ? ". " + text(sent, "warning") : ""));
            }
        }
        return 0;
    }
}
