package io.hermes.cli.operate;

import io.hermes.rules.engine.CallResult.Kind;
import picocli.CommandLine.Command;

/** Gives deliveries up. */
@Command(
        name = "cancel",
        description = "Gives up pending and dead deliveries. They can be replayed until retention ends.")
public final class CancelCommand extends JobCommand {
    @Override
    Kind kind() {
        return new Kind("/cancellations", "cancel", "cancel");
    }
}
