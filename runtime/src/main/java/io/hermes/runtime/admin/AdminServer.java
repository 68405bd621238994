package io.hermes.runtime.admin;

import io.hermes.crds.report.PodReport;
import io.hermes.crds.runtime.Admin;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.deliver.Dispatcher;
import io.hermes.runtime.health.HealthMonitor;
import io.hermes.runtime.history.History;
import io.hermes.runtime.net.Listener;
import io.hermes.runtime.oidc.Provider;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.sql.Database;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.BlockingHandler;
import io.undertow.server.handlers.BlockingReadTimeoutHandler;
import io.undertow.server.handlers.BlockingWriteTimeoutHandler;
import io.undertow.util.Headers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.xnio.Options;

/** The admin port: probes for anyone, and the API and console for those with a token. Metrics need one only in a shared runtime. */
public final class AdminServer implements AutoCloseable {
    private static final int API_THREADS = 8;
    private static final int SIGN_IN_THREADS = 2;
    private static final int WAITING_CALLS = 256;
    private static final int PATIENCE_MILLIS = 60_000;

    /**
     * The runtime that is looked at and acted on.
     *
     * @param wakeJobs has a job that was just submitted start at once
     * @param putBack begins to put back what the job with this id, which was just aborted, has not sent
     * @param hooksUrl where this pod's collectors listen, for test events
     */
    public record Parts(
            Database database,
            Clock clock,
            PrometheusMeterRegistry metrics,
            Supplier<Configuration> configuration,
            Dispatcher dispatcher,
            Runnable wakeJobs,
            Consumer<UUID> putBack,
            BooleanSupplier ready,
            Supplier<PodReport> report,
            HealthMonitor health,
            Supplier<URI> hooksUrl,
            LongSupplier spooledBytes) {

        Namespaces namespaces() {
            return rules().resources().namespaces();
        }

        Rules rules() {
            return configuration.get().rules();
        }
    }

    private final Listener listener;
    private final Undertow server;
    private final Provider provider;

    private boolean started;

    public AdminServer(Listener listener, AdminTokens tokens, Parts parts) {
        this.listener = listener;
        var history = new History(parts.database(), new Counters(parts.database()), parts::rules);
        provider = new Provider(parts.clock());
        var api = new Api(
                new Authenticator(
                        tokens.and(namedTokens(parts.configuration())),
                        () -> parts.configuration().get().oidc(),
                        provider),
                parts::namespaces,
                scope -> new ScopedRuntime(parts, history, scope),
                parts.clock());

        server = listener.server()
                .setIoThreads(1)
                .setWorkerThreads(API_THREADS + SIGN_IN_THREADS + 4)
                .setWorkerOption(Options.THREAD_DAEMON, true)
                .setWorkerOption(Options.WORKER_NAME, "hermes-admin")
                .setServerOption(UndertowOptions.REQUEST_PARSE_TIMEOUT, PATIENCE_MILLIS)
                .setServerOption(UndertowOptions.MAX_ENTITY_SIZE, 2L * Api.MAX_BODY)
                .setHandler(impatient(routes(parts, api, new SignInApi(parts.configuration(), provider))))
                .build();
    }

    /** A client that stalls must not keep a thread. A timeout on the connection would also close an idle one. */
    private static HttpHandler impatient(HttpHandler next) {
        Duration patience = Duration.ofMillis(PATIENCE_MILLIS);
        return BlockingReadTimeoutHandler.builder()
                .readTimeout(patience)
                .nextHandler(BlockingWriteTimeoutHandler.builder()
                        .writeTimeout(patience)
                        .nextHandler(next)
                        .build())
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
    private static HttpHandler routes(Parts parts, Api api, SignInApi signIn) {
        var health = new Healthz(parts);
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
                        new BlockingHandler(exchange ->
                                metrics(exchange, parts, api, scrape).send(exchange)))
                .addExactPath(
                        "/healthz",
                        Handlers.requestLimitingHandler(
                                2,
                                WAITING_CALLS,
                                new BlockingHandler(exchange -> health.answer().send(exchange))))
                .addExactPath(SignInApi.PREFIX, exchange -> signIn.describe().send(exchange))
                .addPrefixPath(
                        SignInApi.PREFIX,
                        Handlers.requestLimitingHandler(SIGN_IN_THREADS, WAITING_CALLS, new BlockingHandler(signIn)))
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
        listener.start(server);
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
        provider.close();
    }

    private static Answer metrics(HttpServerExchange exchange, Parts parts, Api api, Scrape scrape) throws IOException {
        if (!parts.namespaces().shared()) {
            return scrape.answer(NamespaceScope.ALL);
        }
        return exchange.getRequestHeaders().contains(Headers.AUTHORIZATION)
                ? api.guard(exchange, access -> scrape.answer(access.scope()))
                : scrape.namelessTroubles();
    }
}
