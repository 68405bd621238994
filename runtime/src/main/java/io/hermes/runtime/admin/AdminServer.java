package io.hermes.runtime.admin;

import io.hermes.crds.report.PodReport;
import io.hermes.crds.runtime.Admin;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.deliver.Dispatcher;
import io.hermes.runtime.health.HealthMonitor;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.History;
import io.hermes.runtime.intake.RepeatSender;
import io.hermes.runtime.jobs.Jobs;
import io.hermes.runtime.jobs.Selections;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.observe.Samples;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.sql.Database;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.server.HttpHandler;
import io.undertow.server.handlers.BlockingHandler;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.xnio.Options;

/** The admin port: probes and metrics for anyone, and the API and console for those with a token. */
public final class AdminServer implements AutoCloseable {
    private static final int API_THREADS = 8;
    private static final int WAITING_CALLS = 256;
    private static final int PATIENCE_MILLIS = 60_000;

    /**
     * The runtime that is looked at and acted on.
     *
     * @param wakeJobs has a job that was just submitted start at once
     * @param hooksUrl where this pod's collectors listen, for test events
     */
    public record Parts(
            Database database,
            Clock clock,
            PrometheusMeterRegistry metrics,
            Supplier<Configuration> configuration,
            Dispatcher dispatcher,
            Runnable wakeJobs,
            BooleanSupplier ready,
            Supplier<PodReport> report,
            HealthMonitor health,
            Supplier<URI> hooksUrl,
            LongSupplier spooledBytes) {

        Rules rules() {
            return configuration.get().rules();
        }
    }

    private final Undertow server;

    private boolean started;

    public AdminServer(String bind, int port, AdminTokens tokens, Parts parts) {
        Database database = parts.database();
        var counters = new Counters(database);
        var history = new History(database, counters, parts::rules);
        var groups = new EventCounts(history, counters);
        var plots = new Plots(new Samples(database), parts.clock());
        var jobs = new Jobs(database, parts.clock());

        var largeEvents = new LargeEventGate();
        var api = new Api(tokens.and(namedTokens(parts.configuration())), parts.clock(), largeEvents)
                .get(
                        "/whoami",
                        request -> Map.of(
                                "name",
                                request.user().name(),
                                "role",
                                String.valueOf(request.user().everywhere())));
        var health = new HealthApi(parts.health());
        health.addTo(api);
        new OverviewApi(parts, counters, plots).addTo(api);
        var views = new EventViews(parts, history, plots, largeEvents);
        new EventsApi(history, groups, views, jobs).addTo(api);
        var repeats = new RepeatSender(
                parts.configuration(), new EventLog(database, parts.clock(), parts.dispatcher()), parts.clock());
        new RepeatsApi(views, repeats, jobs).addTo(api);
        new RulesApi(parts, history, views, largeEvents).addTo(api);
        new ResourcesApi(parts, plots).addTo(api);
        new SendApi(parts, jobs).addTo(api);
        new JobsApi(jobs, new Selections(database, history, parts.clock()), history, groups, parts.wakeJobs())
                .addTo(api);

        server = Undertow.builder()
                .addHttpListener(port, bind)
                .setIoThreads(1)
                .setWorkerThreads(API_THREADS + 4)
                .setWorkerOption(Options.THREAD_DAEMON, true)
                .setWorkerOption(Options.WORKER_NAME, "hermes-admin")
                .setServerOption(UndertowOptions.IDLE_TIMEOUT, PATIENCE_MILLIS)
                .setServerOption(UndertowOptions.REQUEST_PARSE_TIMEOUT, PATIENCE_MILLIS)
                .setServerOption(UndertowOptions.MAX_ENTITY_SIZE, 2L * Api.MAX_BODY)
                .setHandler(routes(parts, api, health))
                .build();
    }

    private static AdminTokens namedTokens(Supplier<Configuration> configuration) {
        return AdminTokens.named(
                () -> configuration
                        .get()
                        .runtime()
                        .map(RuntimeSpec::admin)
                        .map(Admin::tokens)
                        .orElse(List.of()),
                () -> configuration.get().secrets());
    }

    /** What waits for the store is limited to some of the threads, so that probes and scrapes never wait with it. */
    private static HttpHandler routes(Parts parts, Api api, HealthApi health) {
        var scrape = new Scrape(parts);
        return Handlers.path(new BlockingHandler(exchange ->
                        ConsoleFiles.answer(exchange.getRequestPath()).send(exchange)))
                .addExactPath("/livez", exchange -> Answer.text(200, "ok").send(exchange))
                .addExactPath(
                        "/readyz",
                        exchange -> (parts.ready().getAsBoolean()
                                        ? Answer.text(200, "ok")
                                        : Answer.text(503, "not ready"))
                                .send(exchange))
                .addExactPath(
                        "/metrics",
                        new BlockingHandler(exchange -> scrape.answer().send(exchange)))
                .addExactPath(
                        "/healthz",
                        Handlers.requestLimitingHandler(
                                2,
                                WAITING_CALLS,
                                new BlockingHandler(exchange -> health.healthz().send(exchange))))
                .addExactPath(Api.PREFIX + "/report", new BlockingHandler(api))
                .addExactPath(Api.PREFIX + "/health", new BlockingHandler(api))
                .addExactPath(Api.PREFIX + "/refusals", new BlockingHandler(api))
                .addExactPath(
                        Api.PREFIX + "/openapi.yaml",
                        new BlockingHandler(exchange -> ConsoleFiles.openApi().send(exchange)))
                .addPrefixPath(
                        Api.PREFIX,
                        Handlers.requestLimitingHandler(API_THREADS, WAITING_CALLS, new BlockingHandler(api)));
    }

    public void start() {
        server.start();
        started = true;
    }

    public int port() {
        return ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
    }

    @Override
    public void close() {

        if (started) {
            server.stop();
        }
    }
}
