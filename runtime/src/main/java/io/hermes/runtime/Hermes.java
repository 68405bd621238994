package io.hermes.runtime;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.common.net.HostAndPort;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.report.Trouble;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.runtime.admin.AdminServer;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.collect.webhook.HookServer;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.deliver.Backlogs;
import io.hermes.runtime.deliver.Dispatcher;
import io.hermes.runtime.deliver.Load;
import io.hermes.runtime.deliver.ManualChanges;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.health.HealthAnnouncer;
import io.hermes.runtime.health.HealthMonitor;
import io.hermes.runtime.history.History;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.intake.DeliveredAnswers;
import io.hermes.runtime.intake.GroupCommit;
import io.hermes.runtime.intake.RepeatReporter;
import io.hermes.runtime.intake.Rereader;
import io.hermes.runtime.intake.SetAsideFiles;
import io.hermes.runtime.intake.Spooling;
import io.hermes.runtime.intake.StoringIntake;
import io.hermes.runtime.jobs.JobFollower;
import io.hermes.runtime.jobs.JobRunner;
import io.hermes.runtime.jobs.JobWork;
import io.hermes.runtime.jobs.Selections;
import io.hermes.runtime.observe.Logs;
import io.hermes.runtime.observe.Outcomes;
import io.hermes.runtime.observe.Sampler;
import io.hermes.runtime.observe.Samples;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.queue.QueueHandler;
import io.hermes.runtime.reload.CollectorFactories;
import io.hermes.runtime.reload.ExecutorFactories;
import io.hermes.runtime.reload.Reloader;
import io.hermes.runtime.reload.Reporter;
import io.hermes.runtime.reload.RunningResources;
import io.hermes.runtime.reload.WatchedPod;
import io.hermes.runtime.store.Claimant;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.DatabaseClock;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Erasures;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.SourceLeases;
import io.hermes.runtime.store.StoreOpener;
import io.hermes.runtime.store.UndecodableEvents;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.OwnStore;
import io.hermes.runtime.store.sql.StoreException;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running runtime. Its parts are wired together here, and nowhere else. */
public final class Hermes implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Hermes.class);
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final Settings settings;
    private final Clock clock;
    private final Reloader reloader;
    private final Telemetry telemetry;
    private final Database database;
    private final StoreOpener opener;
    private final Dispatcher dispatcher;
    private final GroupCommit commits;
    private final @Nullable Spooling spool;
    private final SetAsideFiles setAside;
    private final DeliveredAnswers delivered;
    private final HookServer hooks;
    private final ExecutorFactories executors;
    private final RunningResources running;
    private final ManualChanges manualChanges;
    private final AdminServer admin;
    private final Chore announcing;
    private final Chore reloading = Chore.every("reloading", Duration.ofMillis(150), this::reload);
    private final Chore connecting = Chore.every("opening the store", SECOND, this::openStore);
    private final List<Chore> upkeep = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private CompletableFuture<Boolean> migrated = CompletableFuture.completedFuture(false);
    // It is settled by the first configuration, so that no edit makes a running process another runtime.
    private volatile String name = "";
    private volatile boolean delivering;
    private volatile boolean draining;

    /** Starts serving. A database that cannot be reached does not stop it: senders get 503, or the spool. */
    public static Hermes start(Settings settings) {
        Database database = settings.storage()
                .postgres()
                .map(url -> Database.postgres(url, settings.storage().postgresCa()))
                .orElseGet(() -> Database.sqlite(settings.data().resolve(Settings.SQLITE_FILE)));
        Hermes hermes = null;
        try {
            hermes = new Hermes(settings, database);
            hermes.serve();
            return hermes;
        } catch (IOException | RuntimeException e) {
            if (hermes != null) {
                hermes.close();
            }
            database.close();
            throw e instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException("cannot start: " + e, e);
        }
    }

    private Hermes(Settings settings, Database database) throws IOException {
        this.settings = settings;
        this.database = database;
        var databaseClock = new DatabaseClock(database);
        clock = settings.clock().orElse(databaseClock);
        var metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        var alerts = new Alerts(clock);
        var counters = new Counters(database);
        Reloader source = new Reloader(settings.sources(), settings.runtime().orElse(null));
        reloader = source;
        var outcomes = new Outcomes(clock);
        telemetry = new Telemetry(metrics, outcomes);
        opener = new StoreOpener(database, settings.storage().migrateFrom(), databaseClock::synchronize);

        dispatcher = new Dispatcher(database, clock, source::current, telemetry, alerts, this::formerExecutor);
        manualChanges = new ManualChanges(database, dispatcher, clock);

        var log = new EventLog(database, clock, dispatcher);
        commits = new GroupCommit(log, new RepeatReporter(source::current, alerts, telemetry));
        Path spoolFolder = settings.storage().spool().orElse(null);
        Spooling spooling = spoolFolder == null
                ? null
                : new Spooling(
                        spoolFolder,
                        commits,
                        alerts,
                        databaseClock,
                        () -> database.refusal().isPresent());
        spool = spooling;
        Path ownFile = settings.data().resolve(Settings.SQLITE_FILE);
        setAside = new SetAsideFiles(
                new Erasures(database),
                spooling,
                List.of(ownFile, settings.storage().migrateFrom().orElse(ownFile)));
        delivered = new DeliveredAnswers(new Deliveries(database, clock));
        var intake = new StoringIntake(
                source::current,
                new StoringIntake.Storage(log, commits, spooling),
                delivered,
                alerts,
                telemetry,
                clock);

        Settings.Ports ports = settings.ports();
        hooks = new HookServer(ports.listener(ports.hooks()), intake, clock, metrics, outcomes);
        hooks.trustProxies(() ->
                source.current().runtime().map(RuntimeSpec::trustedProxies).orElse(List.of()));
        hooks.mount(
                "/queues",
                new QueueHandler(dispatcher.queues(), () -> source.current().secrets()));
        executors = new ExecutorFactories(
                intake::acceptOwn,
                clock,
                settings.access().plugins(),
                settings.access().allowScripts(),
                settings.access().guard(),
                OwnStore.of(database));
        var leases = new SourceLeases(database, clock);
        running = new RunningResources(
                new CollectorFactories(
                        intake, clock, hooks, leases, settings.access().guard()),
                executors,
                dispatcher);

        var follower = new JobFollower(
                database, clock, manualChanges, () -> reloader.current().retention());
        List<Chore> runningJobs = runningJobs(counters, follower);
        var pod = new WatchedPod(
                running, dispatcher, commits, this::storeClosed, spooling == null ? () -> 0 : spooling::size);
        var health =
                new HealthMonitor(pod, database, new Backlogs(database, dispatcher, metrics, clock), outcomes, clock);
        announcing = Chore.every(
                "announcing trouble", SECOND, new HealthAnnouncer(health, metrics, alerts, clock)::announce);
        admin = new AdminServer(
                ports.listener(ports.admin()),
                settings.access().tokens(),
                new AdminServer.Parts(
                        database,
                        clock,
                        metrics,
                        source::current,
                        dispatcher,
                        () -> runningJobs.forEach(Chore::wake),
                        follower::followNow,
                        this::isReady,
                        new Reporter(pod, health)::report,
                        health,
                        () -> url(port()),
                        pod::spooledBytes));

        upkeep.addAll(runningJobs);
        upkeep.add(Chore.every(
                "sampling", Duration.ofMillis(200), new Sampler(metrics, new Samples(database), clock)::tick));
        upkeep.add(Chore.every("reading the database's clock", Duration.ofSeconds(10), databaseClock::synchronize));
        upkeep.add(Chore.every("reading the health", SECOND, health::exchange));
        upkeep.add(Chore.every(
                "applying backlog limits",
                Duration.ofMillis(250),
                () -> intake.limits()
                        .counted(Maps.transformValues(health.backlogs().executors(), Load::backlog))));
        upkeep.add(Chore.every("sending alerts", Duration.ofMillis(250), () -> alerts.send(intake)));
        upkeep.add(Chore.every("restarting what failed", Duration.ofSeconds(10), running::retryFailed));
        upkeep.addAll(StoreChores.of(database, clock, counters, leases, source::current));
        upkeep.add(Chore.every("deleting files with erased events", Duration.ofSeconds(5), setAside::deleteErased));
        if (spooling != null) {
            upkeep.add(Chore.every("draining the spool", Duration.ofMillis(500), spooling::drain));
        }
    }

    /** A pod that is draining leaves jobs to the others. */
    private List<Chore> runningJobs(Counters counters, JobFollower follower) {
        var history = new History(database, counters, () -> reloader.current().rules());
        var selections = new Selections(database, history, clock);
        Supplier<Duration> retention = () -> reloader.current().retention();
        var rereader = new Rereader(reloader::current, new UndecodableEvents(database), commits, clock);
        var work = new JobWork(database, history, clock, manualChanges, rereader, retention);
        var runner = new JobRunner(database, clock, selections, work);
        return List.of(
                new Chore("running jobs", JobRunner.IDLE, () -> !draining && runner.step()),
                new Chore("following jobs", JobRunner.IDLE, () -> !draining && follower.step()),
                new Chore("forgetting selections", Duration.ofMinutes(1), selections::sweep));
    }

    private void serve() throws IOException {
        // Migrating and compiling the rules each take a while, and neither needs the other.
        migrated = CompletableFuture.supplyAsync(opener::migrate, task -> Threads.start("open", task));
        Optional<Configuration> first = reloader.load();
        listen(admin::start, settings.ports().admin(), "--admin-port");
        first.ifPresent(this::enforce);
        reloading.start();
        connecting.start();
        announcing.start();
    }

    private void reload() {
        try {
            reloader.poll().ifPresent(this::enforce);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void enforce(Configuration next) {
        boolean first = reloader.current().equals(Configuration.NONE);
        Logs.scrubWith(next.scrubber()::scrub);
        if (first) {
            name = Claimant.nameOf(next.rules().resources(), reloader.runtime());
            awaitFirstAttempt(claimant(next));
        }
        running.apply(next.loadedAfter(reloader.current(), clock.millis()), reloader::enforce);
        if (first) {
            // Any earlier, and a known path would answer 404.
            listen(hooks::start, settings.ports().hooks(), "--port");
            LOG.info("hooks at {}, console at {}, events in {}", url(port()), url(adminPort()), database);
            deliverOnceOpen();
        }
    }

    /** A runtime that will be refused must learn so before it takes an event for its spool. */
    private void awaitFirstAttempt(Claimant claimant) {
        migrated.thenAcceptAsync(
                        reached -> {
                            if (reached) {
                                opener.attempt(claimant);
                            }
                        },
                        task -> Threads.start("open", task))
                .completeOnTimeout(null, 20, TimeUnit.SECONDS)
                .join();
    }

    private void openStore() {
        if (running.hasStarted()) {
            opener.attempt(claimant(reloader.current()));
            deliverOnceOpen();
        }
    }

    private Claimant claimant(Configuration configuration) {
        Optional<String> inManifest =
                configuration.runtime().map(spec -> spec.database().takeOverFrom());
        return new Claimant(name, settings.storage().takeOverFrom().or(() -> inManifest));
    }

    private synchronized void deliverOnceOpen() {
        if (!delivering && !closed.get() && opener.isOpen() && running.hasStarted()) {
            dispatcher.start();
            upkeep.forEach(Chore::start);
            delivering = true;
        }
    }

    private void listen(Runnable server, int port, String option) {
        try {
            server.run();
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "cannot listen on %s:%d (%s); choose another %s or --bind"
                            .formatted(
                                    settings.ports().bind(),
                                    port,
                                    Throwables.getRootCause(e).getMessage(),
                                    option),
                    e);
        }
    }

    private URI url(int port) {
        String bind = settings.ports().bind();
        String scheme = settings.ports().certificate().isPresent() ? "https://" : "http://";
        return URI.create(scheme + HostAndPort.fromParts(bind.equals("0.0.0.0") ? "127.0.0.1" : bind, port));
    }

    /** It stays ready while the database is away, or senders would get a refused connection in place of 503. */
    private boolean isReady() {
        return delivering && !draining && opener.isOpen();
    }

    private Optional<Trouble> storeClosed() {
        return database.refusal()
                .map(why -> new Trouble(Trouble.STORE_OWNED_BY_ANOTHER, why))
                .or(() -> opener.failure()
                        .map(why -> new Trouble(Trouble.DATABASE_UNREACHABLE, "The store is not open yet: " + why)));
    }

    public int port() {
        return hooks.port();
    }

    public int adminPort() {
        return admin.port();
    }

    /** The configuration whose collectors and executors are running. */
    public Configuration configuration() {
        return running.applied();
    }

    public Database database() {
        return database;
    }

    private Executor formerExecutor(String name, ExecutorSpec spec) {
        return executors.create(name, spec, configuration().secrets().of(name), false);
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    public ManualChanges manualChanges() {
        return manualChanges;
    }

    /** Keeps serving, but asks to be sent nothing more. */
    public void drain() {
        draining = true;
        hooks.drain();
    }

    private void removeErasedCopies() {
        try {
            if (delivering && storeClosed().isEmpty() && commits.failure().isEmpty()) {
                if (spool != null) {
                    spool.drainBeforeStop();
                }
                setAside.deleteErased();
            }
        } catch (StoreException | UncheckedIOException e) {
            LOG.warn("the spool and the files set aside stay as they are until the next start: {}", e.getMessage());
        }
    }

    /** Answers the requests in progress, finishes or gives back its deliveries, and stops. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        drain();
        reloading.close();
        connecting.close();
        announcing.close();
        dispatcher.queues().close();
        delivered.close();
        hooks.close();
        running.stopCollectors();
        dispatcher.close();
        upkeep.forEach(Chore::close);
        admin.close();
        removeErasedCopies();
        commits.close();
        executors.close();
        telemetry.close();
        if (spool != null) {
            spool.close();
        }
        database.close();
    }
}
