package io.hermes.cli;

import static io.hermes.cli.terminal.Environment.variable;
import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.crds.Durations;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.runtime.Hermes;
import io.hermes.runtime.Settings;
import io.hermes.runtime.admin.AdminTokens;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.net.CaBundle;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.net.Proxies;
import io.hermes.runtime.net.ServerCertificate;
import io.hermes.runtime.observe.Logs;
import io.hermes.runtime.reload.InvalidManifestsException;
import io.hermes.runtime.reload.Sources;
import io.hermes.runtime.store.sql.PostgresUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Runs the runtime on manifests, and reloads them when they change.",
        showDefaultValues = true,
        sortOptions = false)
final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PATH", description = "Files or folders of manifests. Default: HERMES_CONFIG.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--port", defaultValue = "8080", description = "For webhooks and pull queues.")
    private int port;

    @Option(
            names = "--admin-port",
            paramLabel = "PORT",
            defaultValue = "9090",
            description = "For the console, the admin API and metrics.")
    private int adminPort;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            defaultValue = "${env:HERMES_BIND:-127.0.0.1}",
            description = "The address to listen on, or HERMES_BIND.")
    private String bind;

    @Option(
            names = "--tls",
            paramLabel = "DIR",
            description = "Holds tls.crt and tls.key, with which both ports speak HTTPS.")
    private @Nullable Path tls;

    @Option(
            names = "--ca-bundle",
            paramLabel = "FILE",
            description = "PEM certificates that targets are verified against, beside the system's.")
    private @Nullable Path caBundle;

    @Mixin
    private StoreOptions store;

    @Option(
            names = "--database-file",
            paramLabel = "FILE",
            description = "Holds the URL for --database, and is read for each new connection.")
    private @Nullable Path databaseFile;

    @Option(
            names = "--take-over-from",
            paramLabel = "RUNTIME",
            description = "Takes the store and its events from this owner, which is then shut out.")
    private @Nullable String takeOverFrom;

    @Option(
            names = "--migrate-from",
            paramLabel = "FILE",
            description = "A SQLite store to carry over into PostgreSQL first, if it exists.")
    private @Nullable Path migrateFrom;

    @Option(
            names = "--spool",
            paramLabel = "DIR",
            description = "Where events wait while the database is slow or away. Default: spool under --data.")
    private @Nullable Path spool;

    @Option(names = "--no-spool", description = "Answers 503 instead, for a disk that does not outlive the process.")
    private boolean noSpool;

    @Option(
            names = "--secrets",
            paramLabel = "DIR",
            description = "Holds secrets as NAME/KEY files. HERMES_SECRET_NAME_KEY works too.")
    private @Nullable Path secrets;

    @Option(
            names = "--admin-tokens",
            paramLabel = "DIR",
            description =
                    "Holds tokens in the files operator and viewer. Default: HERMES_ADMIN_TOKEN, else one is made under --data.")
    private @Nullable Path adminTokens;

    @Option(
            names = "--runtime",
            paramLabel = "NAME",
            description = "Which HermesRuntime's resources to run, if there are several.")
    private @Nullable String runtime;

    @Option(names = "--allow-scripts", description = "Lets script executors run, with the rights of this process.")
    private boolean allowScripts;

    @Option(
            names = "--guard-host",
            negatable = true,
            description = "Keeps attached namespaces from calling this host and its loopback. Default: on in a pod.")
    private @Nullable Boolean guardHost;

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            defaultValue = "${sys:hermes.home:-.}/plugins",
            description = "Holds the jars of plugin executors.")
    private Path plugins;

    @Option(
            names = "--drain-delay",
            paramLabel = "TIME",
            defaultValue = "0s",
            description = "How long to keep serving after SIGTERM, until a load balancer has noticed.")
    private String drainDelay;

    @Override
    public Integer call() throws InterruptedException {
        Duration delay = drainDelay();
        Settings settings = settings();
        Logs.json();
        Hermes hermes;
        try {
            hermes = Hermes.start(settings);
        } catch (InvalidManifestsException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return 1;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            hermes.drain();
            Uninterruptibles.sleepUninterruptibly(delay);
            hermes.close();
        }));
        Chore.every("keeping the heap small", Duration.ofMillis(250), new HeapKeeper())
                .start();
        new CountDownLatch(1).await();
        return 0;
    }

    private Settings settings() {
        if (paths.isEmpty()) {
            paths.add(Path.of(variable("HERMES_CONFIG")
                    .orElseThrow(() -> wrongCall("name the manifests to run, as in: hermes run examples/quickstart"))));
        }
        if (secrets != null && !Files.isDirectory(secrets)) {
            throw wrongCall("--secrets: there is no folder " + secrets);
        }
        Optional<Supplier<String>> postgres = postgres();
        if (migrateFrom != null && postgres.isEmpty()) {
            throw wrongCall("--migrate-from needs --database, the PostgreSQL to carry the events into");
        }
        if (store.databaseCa().isPresent() && postgres.isEmpty()) {
            throw wrongCall("--database-ca needs --database, the PostgreSQL to verify");
        }
        return new Settings(
                new Sources(paths, Optional.ofNullable(secrets), System.getenv()),
                Optional.ofNullable(runtime),
                store.data(),
                new Settings.Storage(
                        postgres,
                        Optional.ofNullable(migrateFrom),
                        noSpool
                                ? Optional.empty()
                                : Optional.of(
                                        requireNonNullElse(spool, store.data().resolve("spool"))),
                        store.databaseCa(),
                        Optional.ofNullable(takeOverFrom)),
                new Settings.Ports(bind, port, adminPort, setUpNetwork()),
                new Settings.Access(tokens(), allowScripts, plugins, guard()),
                Optional.empty());
    }

    /** Gives the ports' certificate. The proxy and the CA bundle hold for the whole process. */
    private Optional<ServerCertificate> setUpNetwork() {
        try {
            Proxies.of(System.getenv()).installForJdkClients();
            if (caBundle != null) {
                var unused = CaBundle.install(caBundle);
            }
            return Optional.ofNullable(tls).map(ServerCertificate::new);
        } catch (IllegalArgumentException e) {
            throw wrongCall(String.valueOf(e.getMessage()));
        }
    }

    private Optional<Supplier<String>> postgres() {
        Path file = databaseFile;
        if (file == null) {
            Optional<String> fixed = store.database();
            // A URL in a file can be corrected while the process waits and reports the reason. This one cannot.
            fixed.ifPresent(url -> PostgresUrl.parse(url, store.databaseCa()));
            return fixed.map(url -> () -> url);
        }
        if (!Files.exists(file)) {
            throw wrongCall("--database-file: there is no file " + file);
        }
        return Optional.of(() -> {
            try {
                return Files.readString(file);
            } catch (IOException e) {
                throw new UncheckedIOException(file + ": " + ManifestFiles.describe(e), e);
            }
        });
    }

    private AdminTokens tokens() {
        return adminTokens != null
                ? AdminTokens.inFolder(adminTokens)
                : variable("HERMES_ADMIN_TOKEN").map(AdminTokens::of).orElseGet(() -> AdminTokens.keptIn(store.data()));
    }

    private Duration drainDelay() {
        try {
            return Durations.parse(drainDelay);
        } catch (IllegalArgumentException e) {
            throw wrongCall("--drain-delay: " + e.getMessage());
        }
    }

    private ParameterException wrongCall(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    // On a laptop, a team's targets are on loopback.
    private HostGuard guard() {
        return requireNonNullElse(guardHost, System.getenv("KUBERNETES_SERVICE_HOST") != null)
                ? HostGuard.ofThisHost()
                : HostGuard.NONE;
    }
}
