package io.hermes.cli.operate;

import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Plural;
import io.hermes.cli.terminal.Terminal;
import io.hermes.rules.engine.CallResult.Kind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Removes what events carried. */
@Command(
        name = "erase",
        description = "Removes events' bodies, headers and outputs for good, and cancels their unfinished deliveries.")
public final class EraseCommand extends JobCommand {
    private static final String WHAT_STAYS =
            "Each event's id, type, source and key stay. Events that it emitted are erased with it.";

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before erasing by filter.")
    boolean yes;

    @Override
    Kind kind() {
        return new Kind("/erasures", "erase", "erase");
    }

    @Override
    String afterword() {
        return " " + WHAT_STAYS;
    }

    @Override
    boolean asksFirst() {
        return !yes;
    }

    @Override
    void confirm(AdminClient hermes, Counted counted) {
        if (!events.isEmpty()) {
            return;
        }
        String what = Plural.of(counted.count(), "event");
        String answer = Terminal.find()
                .map(console -> console.readLine("%s%nErase %s for good? Type yes: ", WHAT_STAYS, what))
                .orElse("");
        if (!answer.strip().equalsIgnoreCase("yes")) {
            throw CommandException.wrongCall("nothing was erased; add --yes to erase " + what + " for good. "
                    + WHAT_STAYS + "\nTo erase just these, and none that match later: " + forJust(counted));
        }
    }
}
