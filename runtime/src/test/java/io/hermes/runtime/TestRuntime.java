package io.hermes.runtime;

import static io.hermes.testkit.Endpoints.eventually;

import com.google.common.base.Suppliers;
import io.hermes.runtime.admin.AdminTokens;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.net.ServerCertificate;
import io.hermes.runtime.reload.Sources;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A whole runtime in the test's JVM, on YAML that the test can edit. */
public final class TestRuntime implements Endpoints, AutoCloseable {
    /** The stores that a test may run on. */
    public enum Store {
        POSTGRES,
        SQLITE
    }

    // Migrating takes longer than most tests do.
    private static final Supplier<String> MIGRATED = Suppliers.memoize(() -> {
        String url = Postgres.shared().newDatabase();
        try (Database database = Database.postgres(() -> url)) {
            database.migrateTables();
        }
        return url;
    });

    private final Path folder;
    private String postgres;
    private Clock clock;
    private boolean spool;
    private ServerCertificate certificate;
    private Path plugins;
    private AdminTokens tokens = AdminTokens.of(ADMIN_TOKEN);
    private Hermes hermes;

    /** Prepares a runtime on SQLite that keeps its files in this folder. */
    private HostGuard guard = HostGuard.NONE;

    public TestRuntime(Path folder) {
        this.folder = folder;
        plugins = folder.resolve("plugins");
    }

    public TestRuntime on(Store store) {
        return on(store == Store.POSTGRES ? Postgres.shared().copyOf(MIGRATED.get()) : null);
    }

    /** Uses this PostgreSQL database, which other runtimes may share. */
    public TestRuntime on(String postgresUrl) {
        postgres = postgresUrl;
        return this;
    }

    public TestRuntime clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    /** Also lets these in. */
    public TestRuntime tokens(AdminTokens more) {
        tokens = tokens.and(more);
        return this;
    }

    public TestRuntime tls(ServerCertificate certificate) {
        this.certificate = certificate;
        return this;
    }

    public TestRuntime guard(HostGuard guard) {
        this.guard = guard;
        return this;
    }

    public TestRuntime withSpool() {
        spool = true;
        return this;
    }

    public TestRuntime plugins(Path plugins) {
        this.plugins = plugins;
        return this;
    }

    /** Starts, or starts again, on these manifests. */
    public TestRuntime start(String yaml) {
        write(yaml);
        hermes = Hermes.start(new Settings(
                new Sources(List.of(manifests()), Optional.empty(), Map.of()),
                Optional.empty(),
                folder,
                new Settings.Storage(
                        Optional.ofNullable(postgres).map(url -> () -> url),
                        Optional.empty(),
                        spool ? Optional.of(folder.resolve("spool")) : Optional.empty()),
                new Settings.Ports("127.0.0.1", 0, 0, Optional.ofNullable(certificate)),
                new Settings.Access(tokens, true, plugins, guard),
                Optional.ofNullable(clock)));
        return this;
    }

    /** Edits the manifests, and waits until the runtime has taken the edit in, or has refused it. */
    public void apply(String yaml) {
        Object before = hermes.configuration();
        write(yaml);
        eventually().until(() -> !hermes.configuration().equals(before));
    }

    /** The folder of manifests. */
    public Path manifests() {
        return folder.resolve("manifests");
    }

    private void write(String yaml) {
        try {
            Path draft = Files.writeString(Files.createDirectories(manifests()).resolve(".draft"), yaml);
            Files.move(draft, manifests().resolve("hermes.yaml"), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String jdbcUrl() {
        return postgres != null ? postgres : "jdbc:sqlite:" + folder.resolve(Settings.SQLITE_FILE);
    }

    public Hermes hermes() {
        return hermes;
    }

    @Override
    public int port() {
        return hermes.port();
    }

    @Override
    public int adminPort() {
        return hermes.adminPort();
    }

    @Override
    public void close() {
        if (hermes != null) {
            hermes.close();
            hermes = null;
        }
    }
}
