package io.hermes.cli;

import static java.util.Objects.requireNonNullElse;

import io.hermes.cli.argo.ImportCommand;
import io.hermes.cli.operate.CancelCommand;
import io.hermes.cli.operate.CompletionCommand;
import io.hermes.cli.operate.EraseCommand;
import io.hermes.cli.operate.EventsCommand;
import io.hermes.cli.operate.JobsCommand;
import io.hermes.cli.operate.ReplayCommand;
import io.hermes.cli.operate.SendCommand;
import io.hermes.cli.operate.SendRepeatCommand;
import io.hermes.cli.operate.StatusCommand;
import io.hermes.cli.operate.TailCommand;
import io.hermes.cli.operate.TraceCommand;
import io.hermes.cli.rules.DiffCommand;
import io.hermes.cli.rules.ExplainCommand;
import io.hermes.cli.rules.TestCommand;
import io.hermes.cli.rules.ValidateCommand;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code hermes} command. It exits with 0, with 1 for a finding or a failure, and with 2 for a wrong call. */
@Command(
        name = "hermes",
        description = "Takes events in, stores them, routes them by rules and runs actions until they succeed.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
            OperatorCommand.class,
            ValidateCommand.class,
            ExplainCommand.class,
            TestCommand.class,
            DiffCommand.class,
            ImportCommand.class,
            StatusCommand.class,
            EventsCommand.class,
            TraceCommand.class,
            TailCommand.class,
            SendCommand.class,
            SendRepeatCommand.class,
            ReplayCommand.class,
            CancelCommand.class,
            EraseCommand.class,
            JobsCommand.class,
            MigrateCommand.class,
            CompletionCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(commandFirst(args)));
    }

    /** People write {@code kubectl hermes -n shop status}, as kubectl takes those options anywhere. */
    private static String[] commandFirst(String[] args) {
        int command = 0;
        while (command < args.length && args[command].matches("(-n|--namespace|--context)(=.*)?")) {
            command += args[command].contains("=") ? 1 : 2;
        }
        List<String> words = new ArrayList<>(List.of(args));
        if (command < args.length) {
            words.add(0, words.remove(command));
        }
        return words.toArray(String[]::new);
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("hermes: " + requireNonNullElse(failure.getMessage(), failure.toString()));
                    if (System.getenv("HERMES_DEBUG") != null) {
                        failure.printStackTrace(command.getErr());
                    }
                    return failure instanceof CommandLine.IExitCodeGenerator coded ? coded.getExitCode() : 1;
                });
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"hermes " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
