package io.hermes.runtime.simulation;

import static io.hermes.testkit.Endpoints.eventually;

import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Sweep;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.deliver.Dispatcher;
import io.hermes.runtime.deliver.LaneStatus;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * One real runtime on a moved clock. It cannot be stepped, so it works until it rests after every move, and its calls
 * are answered one by one. Moves that stop a pod halfway are passed over, and a crash is a restart.
 */
final class RealDeployment implements Deployment, AutoCloseable {
    private final Model model;
    private final TestRuntime runtime;
    private final ManualClock clock = new ManualClock();
    private final RealCalls calls;
    private final RealStore store;
    /** The fences of the leases that consumers hold and will never settle. */
    private final Set<Long> abandoned = new HashSet<>();

    RealDeployment(Model model, TestRuntime unstarted) {
        this.model = model;
        runtime = unstarted.clock(clock);
        calls = new RealCalls(runtime);
        store = new RealStore(runtime, clock);
        runtime.start(yaml());
    }

    private String yaml() {
        return Yaml.OPEN_COLLECTOR
                + Yaml.resource(
                        "HermesRuntime",
                        "default",
                        "database: {sqlite: {}}, retention: " + Model.RETENTION_MILLIS / 1000 + "s")
                + ConfigCompiler.yaml(model.newest(), calls.url());
    }

    @Override
    public void make(Move move) {
        moveClockTo(clock.millis() + 1);
        if (move instanceof Move.Send send) {
            send(send.event());
        } else if (move instanceof Move.Wait wait) {
            work(clock.millis() + wait.seconds() * 1000);
        } else if (move instanceof Move.Crash) {
            runtime.close();
            runtime.start(yaml());
        } else if (move instanceof Move.Apply apply) {
            Config before = model.newest();
            model.edited(apply.edit(), true);
            if (!model.newest().equals(before)) {
                runtime.apply(yaml());
            }
        } else if (move instanceof Move.Request request && !request.aborted() && store.has(request.event())) {
            carryOut(request);
        }
        workUntilRest();
    }

    private void send(SentEvent event) {
        boolean duplicate = Endpoints.json(runtime.post("/hooks/in", event.json()))
                .path("status")
                .asText()
                .equals("duplicate");
        if (!duplicate && model.events().containsKey(event.id())) {
            model.forgotten(event.id());
        }
        store.list();
        store.refresh();
        if (store.has(event.id())) {
            model.accepted(event, duplicate, store.view(event.id(), false), version());
        }
    }

    /**
     * A lane trusts a lease for half a second of real time, which the moved clock does not pass. So this first lets the
     * calls go that wait in a lane for their rate limit.
     */
    private void carryOut(Move.Request request) {
        UUID ref = store.ref(request.event());
        boolean cancels = request.kind() == Move.Request.Kind.CANCEL || request.kind() == Move.Request.Kind.ERASE;
        while (cancels && store.readRows().stream().anyMatch(row -> row.event().equals(ref) && isInLane(row))) {
            moveClockTo(clock.millis() + 1_000);
        }
        store.carryOut(ref, request, model, version());
    }

    private boolean isInLane(Delivery row) {
        return row.state() == State.LEASED && !abandoned.contains(row.fence());
    }

    private void work(long until) {
        long from = clock.millis();
        while (clock.millis() < until) {
            List<Delivery> rows = store.readRows();
            // A lane renews what it holds in real time, which a long stride would leave it none of.
            boolean laneHolds = rows.stream().anyMatch(this::isInLane);
            moveClockTo(
                    laneHolds
                            ? Math.min(until, clock.millis() + 1_000)
                            : Deployment.nextStop(rows, from, clock.millis(), until));
        }
    }

    private void moveClockTo(long time) {
        clock.set(Instant.ofEpochMilli(time));
        model.timeIs(time, version());
        workUntilRest();
    }

    private void workUntilRest() {
        eventually()
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(
                        () -> {
                            for (var call = calls.next(model.newest());
                                    call.isPresent();
                                    call = calls.next(model.newest())) {
                                answer(call.get());
                            }
                            dispatcher().catchUp();
                            return store.readRows().stream()
                                    .filter(this::isAboutToMove)
                                    .toList();
                        },
                        List::isEmpty);
        model.idle(observe(true));
    }

    private void answer(RealCalls.OpenCall held) {
        Set<Long> fences = new HashSet<>();
        observe(false);
        var call =
                new Call(held.executor(), held.items(), model.targets.result(held.executor(), held.items()), version());
        model.called(call);
        for (Call.Item item : call.items()) {
            fences.add(model.events()
                    .get(item.event())
                    .route(item.route())
                    .action(item.action())
                    .row
                    .fence());
        }
        if (!held.responder().answer(call.result(), model.targets.answer(call, false))) {
            abandoned.addAll(fences);
            return;
        }
        eventually()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> store.readRows().stream()
                        .noneMatch(row -> row.state() == State.LEASED && fences.contains(row.fence())));
        call.items().forEach(item -> model.reported(item, true));
        observe(false);
    }

    private List<EventView> observe(boolean atRest) {
        store.refresh();
        List.copyOf(model.events().keySet()).stream()
                .filter(id -> !store.has(id))
                .forEach(model::forgotten);
        List<EventView> views = model.events().keySet().stream()
                .map(id -> store.view(id, atRest))
                .toList();
        views.forEach(view -> model.stored(view, version()));
        return views;
    }

    private boolean isAboutToMove(Delivery row) {
        long now = clock.millis();
        Circuit circuit = dispatcher().circuit(row.executor());
        boolean isSwept = Sweep.of(
                        row.task(),
                        row.state() == State.PARKED ? row.reason() : "",
                        dispatcher().rules(),
                        circuit,
                        now)
                .filter(sweep -> sweep.includes(row))
                .isPresent();
        return switch (row.state()) {
            case SCHEDULED -> row.dueAt() <= now;
            case LEASED ->
                row.dueAt() <= now || !(abandoned.contains(row.fence()) || waitsForRateLimit(row.executor()));
            case PARKED -> isSwept;
            case READY ->
                isSwept
                        || (circuit.admits(row)
                                && !waitsForRateLimit(row.executor())
                                && !has(row.executor(), ExecutorConfig.Trait.SUSPENDED));
            case CANCELLED -> row.awaitsCall() && row.dueAt() <= now;
            case BLOCKED, DEAD -> false;
        };
    }

    private boolean waitsForRateLimit(String executor) {
        LaneStatus lane = dispatcher().lanes().get(executor);
        return has(executor, ExecutorConfig.Trait.RATE_LIMITED)
                && model.calls().hasUsedItsLimit(executor)
                && (lane == null || lane.rateLimited());
    }

    private boolean has(String executor, ExecutorConfig.Trait trait) {
        return model.newest()
                .executor(executor)
                .filter(found -> found.has(trait))
                .isPresent();
    }

    private Dispatcher dispatcher() {
        return runtime.hermes().dispatcher();
    }

    private int version() {
        return model.versions().size() - 1;
    }

    @Override
    public void close() {
        calls.close();
        runtime.close();
    }
}
