package io.hermes.cli;

import static io.hermes.cli.terminal.Environment.variable;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a runtime keeps its events. */
final class StoreOptions {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "data",
            description = "Holds SQLite's hermes.db, the spool and the admin token.")
    private Path data;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "PostgreSQL, as postgresql://... or a JDBC URL. Default: HERMES_DATABASE.")
    private @Nullable String database;

    @Option(
            names = "--database-ca",
            paramLabel = "FILE",
            description =
                    "Holds the CA certificates to verify PostgreSQL against, and is read for each new connection.")
    private @Nullable Path databaseCa;

    Path data() {
        return data;
    }

    Optional<String> database() {
        return Optional.ofNullable(database).or(() -> variable("HERMES_DATABASE"));
    }

    Optional<Path> databaseCa() {
        return Optional.ofNullable(databaseCa);
    }
}
