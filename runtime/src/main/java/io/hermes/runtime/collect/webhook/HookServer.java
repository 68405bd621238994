package io.hermes.runtime.collect.webhook;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.webhook.AddressRanges;
import io.hermes.rules.webhook.HookPath;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Refusal.Reason;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.net.Listener;
import io.hermes.runtime.observe.Outcomes;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.PathHandler;
import io.undertow.util.SameThreadExecutor;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The hooks port. Collectors come and go while it serves. */
public final class HookServer implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final Duration DRAIN = Duration.ofSeconds(15);

    private final Map<String, Hook> hooks = new ConcurrentHashMap<>();
    private final PathHandler mounted = new PathHandler(exchange -> refuse(
            exchange, null, Reason.UNKNOWN_PATH, "No collector serves the path " + exchange.getRequestPath() + "."));
    private final ExecutorService workers =
            Executors.newFixedThreadPool(Math.max(2, CORES), Threads.named("hooks-large"));
    private final LoadingCache<List<String>, AddressRanges> parsedProxies =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(AddressRanges::of));
    private final ProviderHosts providerHosts = new ProviderHosts(workers);
    private final Listener listener;
    private final Intake intake;
    private final Clock clock;
    private final Limits limits;
    private final ByteBudget budget;
    private final Connections connections;
    private final Refusals refusals;

    private volatile Supplier<List<String>> trustedProxies = List::of;
    private volatile @Nullable HookPort port;
    private volatile boolean draining;
    private volatile boolean closing;

    public HookServer(Listener listener, Intake intake, Clock clock, MeterRegistry registry, Outcomes outcomes) {
        this(listener, intake, clock, registry, outcomes, Limits.standard());
    }

    HookServer(
            Listener listener, Intake intake, Clock clock, MeterRegistry registry, Outcomes outcomes, Limits limits) {
        this.listener = listener;
        this.intake = intake;
        this.clock = clock;
        this.limits = limits;
        this.budget = new ByteBudget(limits.budget());
        this.connections = new Connections(limits.connections(), clock);
        this.refusals = new Refusals(registry, outcomes);
        Gauge.builder("hermes.intake.bytes", budget, ByteBudget::used)
                .description("Bytes held by webhook requests in progress")
                .register(registry);
    }

    public void start() {
        port = new HookPort(listener, limits, this::handle);
    }

    /** The port, once started. */
    public int port() {
        return Objects.requireNonNull(port).number();
    }

    /** Serves the paths under a prefix that no collector has. The handler runs on an I/O thread, and limits its own bodies. */
    public void mount(String prefix, HttpHandler handler) {
        mounted.addPrefixPath(prefix, handler);
    }

    /** Says where the proxies are whose X-Forwarded-For counts. They are asked for with each request that needs them. */
    public void trustProxies(Supplier<List<String>> ranges) {
        trustedProxies = ranges;
    }

    /** Makes a collector that takes over its path when started, and gives it up when closed unless it was replaced. */
    public Collector collector(String name, CollectorSpec spec, Secrets secrets, HostGuard guard) {
        var surroundings =
                new Hook.Surroundings(intake, clock, workers, () -> parsedProxies.getUnchecked(trustedProxies.get()));
        var hook = new Hook(
                name,
                spec,
                secrets,
                budget.shareOf(ResourceName.namespaceOf(name)),
                surroundings,
                providerHosts.fetcher(name, guard));
        String path = hook.path().base();
        return new Collector() {
            @Override
            public void start() {
                hooks.put(path, hook);
            }

            @Override
            public Optional<Trouble> trouble() {
                return hook.trouble();
            }

            @Override
            public Map<String, Instant> keysLastMatched() {
                return hook.keysLastMatched();
            }

            @Override
            public void close() {
                hooks.remove(path, hook);
            }
        };
    }

    private void handle(HttpServerExchange exchange) throws Exception {
        Hook hook = serving(exchange.getRequestPath());
        if (draining) {
            exchange.setPersistent(false);
        }
        if (closing) {
            refuse(exchange, hook, Reason.SHUTTING_DOWN, "This process is stopping. Send the request again.");
        } else if (!connections.admit(exchange)) {
            exchange.setPersistent(false);
            refuse(
                    exchange,
                    hook,
                    Reason.TOO_MANY_CONNECTIONS,
                    "All " + limits.connections() + " connections are in use. Send the request again shortly.");
        } else if (hook == null) {
            mounted.handleRequest(exchange);
        } else {
            // This keeps the exchange open after the handler returns, with no change of thread.
            exchange.dispatch(SameThreadExecutor.INSTANCE, new HookExchange(exchange, hook, limits, workers, refusals));
        }
    }

    /** The collector with this very path, or else the one with the longest path that ends in a star above it. */
    private @Nullable Hook serving(String path) {
        Hook exact = hooks.get(HookPath.trimmed(path));
        return exact != null
                ? exact
                : HookPath.basesAbove(path).stream()
                        .map(hooks::get)
                        .filter(hook -> hook != null && hook.path().andBelow())
                        .findFirst()
                        .orElse(null);
    }

    private void refuse(HttpServerExchange exchange, @Nullable Hook hook, Reason reason, String detail) {
        refusals.send(exchange, hook == null ? "" : hook.name(), new Refusal(reason, detail), Map.of());
    }

    /** Keeps serving, but ends each connection after its next answer, so that senders move to other pods. */
    public void drain() {
        draining = true;
    }

    /** Refuses new requests, and lets those in progress finish. */
    @Override
    public void close() {
        drain();
        closing = true;
        try {
            budget.awaitIdle(DRAIN);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        HookPort open = port;
        port = null;
        if (open != null) {
            open.close();
        }
        providerHosts.close();
        workers.shutdownNow();
    }
}
