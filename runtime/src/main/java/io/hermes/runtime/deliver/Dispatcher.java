package io.hermes.runtime.deliver;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.match.Route;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.intake.Alerts;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.Lease;
import io.hermes.runtime.store.RateLimits;
import io.hermes.runtime.store.sql.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Runs this pod's deliveries: a lane for each executor, and the chores that feed them. */
public final class Dispatcher implements Handover, AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration FINISH_WITHIN = Duration.ofSeconds(12);
    private static final Duration SETTLE_WITHIN = Duration.ofSeconds(3);

    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Engine engine;
    private final PullQueues queues;
    private final List<Chore> chores;
    private volatile Policy policy = new Policy(0, Map.of(), Map.of(), executor -> false);

    public Dispatcher(Database database, Clock clock, Supplier<Scrubber> scrubber, Telemetry telemetry, Alerts alerts) {
        var deliveries = new Deliveries(database, clock);
        engine = new Engine(
                this::policy,
                scrubber,
                deliveries,
                new RateLimits(database, clock),
                new Leases(deliveries, clock),
                new Settler(deliveries, this, alerts::deadLetter),
                new Memory(Math.min(Runtime.getRuntime().maxMemory() / 8, 256 << 20)),
                telemetry,
                alerts,
                clock,
                Executors.newCachedThreadPool(Threads.named("lane")),
                Executors.newSingleThreadScheduledExecutor(Threads.named("lane-timer")));
        queues = new PullQueues(engine);
        var poller = new Poller(deliveries, clock, this::idleExecutors, this::wake);
        chores = List.of(
                new Chore("releasing due deliveries", POLL, poller::releaseDue),
                new Chore("releasing overdue deliveries", POLL, poller::releaseOverdue),
                Chore.every("looking for deliveries", POLL, poller::findReady),
                new Chore("revising deliveries", SECOND, new Reviser(engine, new Counters(database), this)::revise),
                Chore.every("renewing leases", SECOND, engine.leases()::renew));
    }

    /** Call it once the first rules are in force, or every delivery would seem to have lost its route. */
    public void start() {
        engine.settler().start();
        chores.forEach(Chore::start);
        var unused = engine.timer()
                .scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    public void enforce(long revision, Map<String, Route> routes, Map<String, ExecutorSpec> executors) {
        policy = new Policy(revision, routes, executors, name -> {
            Lane lane = lanes.get(name);
            return lane != null && lane.diverts();
        });
        engine.memory().divideAmong(executors.size());
        catchUp();
    }

    public Policy policy() {
        return policy;
    }

    /** Sends an executor's deliveries through this instance. The one before is closed when its calls have ended. */
    public void use(String name, ExecutorSpec spec, Executor executor) {
        lane(name).use(new Outlet(spec, executor), "");
    }

    /** Lets an executor's deliveries wait, because it cannot be started. */
    public void hold(String name, String why) {
        lane(name).use(null, why);
    }

    /** Stops an executor that is gone, or has become a pull queue. Its lane stays, to see its calls to their end. */
    public void drop(String name) {
        hold(name, "");
    }

    private Lane lane(String name) {
        return lanes.computeIfAbsent(name, unused -> new Lane(name, engine));
    }

    public PullQueues queues() {
        return queues;
    }

    /** How each executor, other than pull queues, fares in this pod. */
    public Map<String, LaneStatus> lanes() {
        Map<String, LaneStatus> statuses = new TreeMap<>();
        policy.executors().forEach((name, spec) -> {
            Lane lane = lanes.get(name);
            if (lane != null && spec.queue() == null) {
                statuses.put(name, lane.status());
            }
        });
        return statuses;
    }

    /** Looks for work now, instead of at the next poll. */
    public void catchUp() {
        chores.forEach(Chore::wake);
    }

    @Override
    public UnaryOperator<Delivery> offer() {
        Map<String, Supply.Room> rooms = new HashMap<>();
        long until = engine.clock().millis() + Leases.LENGTH.toMillis();
        return delivery -> {
            Lane lane = lanes.get(delivery.executor());
            boolean taken = lane != null
                    && rooms.computeIfAbsent(
                                    delivery.executor(), name -> lane.supply().room())
                            .take(delivery);
            return taken ? delivery.in(State.LEASED, delivery.reason(), until) : delivery;
        };
    }

    @Override
    public void committed(List<Lease> leased, Set<String> executorsWithWork) {
        leased.stream()
                .collect(Collectors.groupingBy(lease -> lease.delivery().executor()))
                .forEach((executor, leases) -> lane(executor).supply().accept(leases));
        executorsWithWork.forEach(this::wake);
    }

    private void wake(String executor) {
        Lane lane = lanes.get(executor);
        if (lane != null && lane.supply().needsPolling()) {
            lane.supply().wake();
        }
        queues.wake(executor);
    }

    private Collection<String> idleExecutors() {
        Set<String> names = new HashSet<>(queues.awaited());
        lanes.forEach((name, lane) -> {
            if (lane.supply().needsPolling()) {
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
        lanes.keySet().forEach(this::drop);
        awaitUntil(() -> lanes.values().stream().allMatch(lane -> lane.status().inFlight() == 0), FINISH_WITHIN);
        lanes.values().forEach(Lane::abortCalls);
        awaitUntil(engine.leases()::isEmpty, SETTLE_WITHIN);
        chores.forEach(Chore::close);
        engine.settler().close();
        engine.timer().shutdownNow();
    }

    private static void awaitUntil(BooleanSupplier done, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!done.getAsBoolean() && System.nanoTime() - deadline < 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
        }
    }
}
