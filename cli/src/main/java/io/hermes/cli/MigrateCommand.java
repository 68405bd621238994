package io.hermes.cli;

import io.hermes.cli.terminal.Output;
import io.hermes.cli.terminal.Plural;
import io.hermes.runtime.Settings;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.StoreCopy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "migrate",
        description = "Copies a SQLite store into PostgreSQL. Stop the runtime that uses it first.",
        showDefaultValues = true)
final class MigrateCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Output output;

    @Mixin
    private StoreOptions store;

    @Option(
            names = "--hand-over-to",
            paramLabel = "RUNTIME",
            description = "Copies although the PostgreSQL store belongs to this other runtime, which gets the events.")
    private @Nullable String handOverTo;

    @Override
    public Integer call() {
        String url = store.database().orElse(null);
        Path file = store.data().resolve(Settings.SQLITE_FILE);
        if (url == null) {
            throw new ParameterException(spec.commandLine(), "name the PostgreSQL to copy into with --database");
        }
        if (!Files.exists(file)) {
            throw new ParameterException(spec.commandLine(), "there is no " + file + "; name its folder with --data");
        }
        try (Database sqlite = Database.sqlite(file);
                Database postgres = Database.postgres(() -> url, store.databaseCa())) {
            sqlite.migrate();
            postgres.migrate();
            OptionalLong events = StoreCopy.copy(sqlite, postgres, Optional.ofNullable(handOverTo));
            String summary = events.isPresent()
                    ? "Copied %s from %s to %s. Now run with --database."
                            .formatted(Plural.of(events.getAsLong(), "event"), sqlite, postgres)
                    : "Nothing was copied: %s has been copied to %s before.".formatted(sqlite, postgres);
            if (output.isJson()) {
                output.json(Map.of("copied", events.isPresent(), "events", events.orElse(0)));
            } else {
                output.line(summary);
            }
            return events.isPresent() ? 0 : 1;
        }
    }
}
