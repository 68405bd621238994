package io.hermes.runtime;

import io.hermes.runtime.admin.AdminTokens;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.net.Listener;
import io.hermes.runtime.net.ServerCertificate;
import io.hermes.runtime.reload.Sources;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How one runtime process is set up. What can change while it runs is in the manifests.
 *
 * @param runtime the HermesRuntime whose resources to run, where the manifests hold several
 * @param data the folder for the SQLite store
 * @param clock replaces the database's time, for tests
 */
public record Settings(
        Sources sources,
        Optional<String> runtime,
        Path data,
        Storage storage,
        Ports ports,
        Access access,
        Optional<Clock> clock) {

    public static final String SQLITE_FILE = "hermes.db";

    /**
     * Where events are kept.
     *
     * @param postgres gives the URL for each new connection; without it the store is SQLite
     * @param migrateFrom a SQLite store to carry over first
     * @param postgresCa a file of CA certificates to verify PostgreSQL against
     * @param takeOverFrom the runtime whose store this one may take
     */
    public record Storage(
            Optional<Supplier<String>> postgres,
            Optional<Path> migrateFrom,
            Optional<Path> spool,
            Optional<Path> postgresCa,
            Optional<String> takeOverFrom) {
        public Storage(Optional<Supplier<String>> postgres, Optional<Path> migrateFrom, Optional<Path> spool) {
            this(postgres, migrateFrom, spool, Optional.empty(), Optional.empty());
        }
    }

    /** Where it listens. A port of 0 picks a free one. With a certificate, both speak only HTTPS. */
    public record Ports(String bind, int hooks, int admin, Optional<ServerCertificate> certificate) {
        public Ports(String bind, int hooks, int admin) {
            this(bind, hooks, admin, Optional.empty());
        }

        Listener listener(int port) {
            return new Listener(bind, port, certificate);
        }
    }

    /** What people and resources may do. */
    public record Access(AdminTokens tokens, boolean allowScripts, Path plugins, HostGuard guard) {
        public Access(AdminTokens tokens, boolean allowScripts, Path plugins) {
            this(tokens, allowScripts, plugins, HostGuard.NONE);
        }
    }
}
