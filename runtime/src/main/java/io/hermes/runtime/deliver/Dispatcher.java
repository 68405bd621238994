package io.hermes.runtime.deliver;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Groups;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.RateLimits;
import io.hermes.runtime.store.RuleRevisions;
import io.hermes.runtime.store.Runs;
import io.hermes.runtime.store.sql.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Runs this pod's deliveries: a lane for each executor, and the chores that feed them. */
public final class Dispatcher implements Handover, AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration ANNOUNCE_EVERY = Duration.ofSeconds(2);
    private static final Duration FINISH_WITHIN = Duration.ofSeconds(12);
    private static final Duration SETTLE_WITHIN = Duration.ofSeconds(3);

    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Supplier<Configuration> configuration;
    private final DeliveryServices services;
    private final PullQueues queues;
    private final RunFollower runs;
    private final Chore reviewing;
    private final List<Chore> chores;
    private volatile Set<String> withFallback = Set.of();

    /** {@code configuration} gives the one that has been published. {@code formerExecutors} makes one again, for the runs that it left. */
    public Dispatcher(
            Database database,
            Clock clock,
            Supplier<Configuration> configuration,
            Telemetry telemetry,
            Alerts alerts,
            BiFunction<String, ExecutorSpec, Executor> formerExecutors) {
        this.configuration = configuration;
        var deliveries = new Deliveries(
                database, clock, () -> !configuration.get().rules().cancelling().isEmpty());
        var cancelledCalls = new CancelledCallCloser(database, clock, this);
        services = new DeliveryServices(
                deliveries,
                new RateLimits(database, clock),
                new Runs(database, clock),
                new OpenRuns(this::hasRoom),
                new RuleVersions(new RuleRevisions(database, clock), configuration),
                new LeaseRenewer(deliveries, clock),
                new Settler(deliveries, this, alerts, cancelledCalls::leasesEnded),
                new Memory(Runtime.getRuntime().maxMemory()),
                telemetry,
                alerts,
                clock,
                Executors.newCachedThreadPool(Threads.named("lane")),
                Executors.newSingleThreadScheduledExecutor(Threads.named("lane-timer")));
        queues = new PullQueues(services, configuration);
        runs = new RunFollower(
                services,
                new Runners(
                        services.runs(),
                        name -> Optional.ofNullable(lanes.get(name)).flatMap(Lane::executor),
                        formerExecutors),
                this,
                configuration,
                () -> lanes.values().stream()
                        .anyMatch(lane -> lane.executor()
                                .filter(live -> live.runner != null)
                                .isPresent()));
        var groups = new Groups(database, clock, this);
        var poller = new Poller(deliveries, clock, this::idleExecutors, this::wake);
        reviewing = new Chore(
                "reviewing the backlog",
                SECOND,
                new BacklogReviewer(services, new Counters(database), this::circuit, this)::review);
        chores = List.of(
                Chore.every("announcing the rules", ANNOUNCE_EVERY, services.versions()::exchange),
                new Chore("releasing due deliveries", POLL, poller::releaseDue),
                new Chore("releasing overdue deliveries", POLL, poller::releaseOverdue),
                Chore.every("looking for deliveries", POLL, poller::findReady),
                reviewing,
                GroupReviewer.chore(groups, services),
                GroupEdits.chore(groups, services.versions()),
                runs.chore(),
                new Chore("cancelling what events have left", SECOND, new EventLog(database, clock, this)::cancelOwed),
                Chore.every("closing cancelled calls", SECOND, cancelledCalls::closeOverdue),
                Chore.every("renewing leases", SECOND, services.leases()::renew));
    }

    /** Call it once the first rules are in force, or every delivery would seem to have lost its route. */
    public void start() {
        services.settler().start();
        chores.forEach(Chore::start);
        var unused = services.timer()
                .scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /**
     * Gives each lane the new rules together with their executor. An executor that is replaced is closed when its calls have
     * ended. A lane outlives its executor, to see those calls to their end.
     *
     * @param started gives nothing for a pull queue, and for an executor that could not start
     * @param problem why it could not
     */
    public void enforce(
            Configuration next, Function<String, Optional<Executor>> started, UnaryOperator<String> problem) {
        Rules rules = next.rules();
        services.memory().divideAmong(rules.executors().size());
        rules.executors().forEach((name, spec) -> {
            if (spec.queue() == null) {
                lane(name);
            }
        });
        withFallback = rules.router().routes().stream()
                .flatMap(route -> route.actions().stream()
                        .filter(action -> action.spec().fallback() != null)
                        .map(route::executorOf))
                .collect(Collectors.toSet());
        inEachLane((name, lane) -> lane.enforce(next, started.apply(name).orElse(null), problem.apply(name)));
    }

    private void inEachLane(BiFunction<String, Lane, CompletableFuture<Void>> step) {
        lanes.entrySet().stream()
                .map(lane -> step.apply(lane.getKey(), lane.getValue()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /**
     * Runs work while this pod starts no call for the leases that it holds of these events. The work is given their
     * fences, and whatever it leaves of them goes back to the store.
     */
    <T> T withUnstarted(Set<UUID> events, Function<Set<Long>, T> work) {
        List<HeldLease> withdrawn = lanes.values().stream()
                .flatMap(lane -> lane.withdraw(events).join().stream())
                .toList();
        try {
            return work.apply(
                    withdrawn.stream().map(lease -> lease.delivery().fence()).collect(Collectors.toSet()));
        } finally {
            withdrawn.forEach(services::release);
            withdrawn.forEach(lease -> wake(lease.delivery().executor()));
        }
    }

    /** Has these executors' lanes and consumers take nothing from their backlogs for a moment. */
    void pauseClaims(Set<String> executors) {
        executors.stream().map(lanes::get).filter(Objects::nonNull).forEach(lane -> lane.pauseClaims(SECOND));
        executors.forEach(executor -> queues.pauseClaims(executor, SECOND));
    }

    /** The rules in force. */
    @Override
    public Snapshot rules() {
        return services.versions().current();
    }

    /** The bytes that one step of a chore may load. */
    long pageBytes() {
        return services.memory().page();
    }

    /** An executor's circuit in this pod. */
    public Circuit circuit(String executor) {
        Lane lane = lanes.get(executor);
        return lane == null ? Circuit.CLOSED : lane.circuit();
    }

    private Lane lane(String name) {
        return lanes.computeIfAbsent(name, unused -> new Lane(name, services));
    }

    public PullQueues queues() {
        return queues;
    }

    /** How each executor, other than pull queues, fares in this pod. */
    public Map<String, LaneStatus> lanes() {
        Map<String, LaneStatus> statuses = new TreeMap<>();
        configuration.get().rules().executors().forEach((name, spec) -> {
            Lane lane = lanes.get(name);
            if (lane != null && spec.queue() == null) {
                statuses.put(name, lane.status());
            }
        });
        return statuses;
    }

    /** Looks for work now, instead of at the next poll. */
    public void lookForWork() {
        chores.forEach(Chore::wake);
    }

    /** The same after the clock has jumped. It returns once the lanes have seen the new time. */
    public void catchUp() {
        inEachLane((name, lane) -> lane.catchUp());
        lookForWork();
    }

    @Override
    public UnaryOperator<Delivery> offer() {
        Memory.Offers memory = services.memory().new Offers();
        long until = services.clock().millis() + LeaseRenewer.LENGTH.toMillis();
        return delivery -> {
            Lane lane = lanes.get(delivery.executor());
            boolean taken = lane != null && lane.takes(delivery, memory);
            return taken ? delivery.in(State.LEASED, delivery.reason(), until) : delivery;
        };
    }

    @Override
    public OptionalLong offerSuccessor(String executor, long bytes) {
        Lane lane = lanes.get(executor);
        return lane != null && lane.takesSuccessor(bytes, services.memory().new Offers())
                ? OptionalLong.of(services.clock().millis() + LeaseRenewer.LENGTH.toMillis())
                : OptionalLong.empty();
    }

    @Override
    public void committed(List<Lease> leased, Set<String> executorsWithWork) {
        leased.stream()
                .collect(Collectors.groupingBy(lease -> lease.delivery().executor()))
                .forEach((executor, leases) -> lane(executor).accept(leases));
        executorsWithWork.forEach(this::wake);
    }

    OpenRuns openRuns() {
        return services.openRuns();
    }

    private void hasRoom(String executor) {
        Optional.ofNullable(lanes.get(executor)).ifPresent(Lane::wake);
    }

    private void wake(String executor) {
        Lane lane = lanes.get(executor);
        if (lane != null && lane.needsPolling()) {
            lane.wake();
        }
        if (lane != null && lane.circuit().isOpen() && withFallback.contains(executor)) {
            reviewing.wake();
        }
        queues.wake(executor);
    }

    private Collection<String> idleExecutors() {
        Set<String> names = new HashSet<>(queues.awaited());
        lanes.forEach((name, lane) -> {
            if (lane.needsPolling()) {
                names.add(name);
            }
        });
        return names;
    }

    private void tick() {
        lanes.values().forEach(Lane::tick);
        queues.tick();
    }

    /** Gives back what has not started, lets calls under way finish for a while, and records how they ended. */
    @Override
    public void close() {
        queues.close();
        inEachLane((name, lane) -> lane.enforce(configuration.get(), null, ""));
        awaitUntil(() -> lanes.values().stream().allMatch(lane -> lane.status().inFlight() == 0), FINISH_WITHIN);
        lanes.values().forEach(Lane::abortCalls);
        awaitUntil(services.leases()::isEmpty, SETTLE_WITHIN);
        chores.forEach(Chore::close);
        runs.close();
        services.settler().close();
        services.timer().shutdownNow();
    }

    private static void awaitUntil(BooleanSupplier done, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!done.getAsBoolean() && System.nanoTime() - deadline < 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
        }
    }
}
