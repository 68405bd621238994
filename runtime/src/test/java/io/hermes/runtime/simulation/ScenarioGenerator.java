package io.hermes.runtime.simulation;

import io.hermes.rules.engine.CallResult.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a scenario from a seed. Each seed leaves some features and kinds of move out, so that the others meet more
 * often than an even mix would let them.
 */
final class ScenarioGenerator {
    private static final List<String> ROUTES = RouteConfig.NAMES;
    private static final List<String> ACTIONS = List.of("a", "b", "c", "d");
    private static final List<Kind> FAILURES =
            List.of(Kind.REFUSED, Kind.ERROR, Kind.NO_ANSWER, Kind.THROTTLED, Kind.NO_CONNECTION);
    private static final List<Long> WAITS = List.of(0L, 0L, 1L, 1L, 3L, 3L, 10L, 10L, 35L, 35L, 400L, 90_000L);
    private static final int ENOUGH_TO_OPEN_A_CIRCUIT = 22;

    private final SplittableRandom random;
    private final long features;
    private final int pods;
    private final boolean brokers;
    private final List<SentEvent> events = new ArrayList<>();
    private final List<Move> moves = new ArrayList<>();
    private Config config = new Config(List.of(), List.of());

    private ScenarioGenerator(long seed, boolean brokers) {
        this.brokers = brokers;
        random = new SplittableRandom(seed);
        features = random.nextLong();
        pods = 1 + random.nextInt(3);
    }

    static Scenario generate(long seed) {
        return new ScenarioGenerator(seed, true).scenario();
    }

    /** For a real runtime, which has no connectors here. */
    static Scenario withoutBrokers(long seed) {
        return new ScenarioGenerator(seed, false).scenario();
    }

    private Scenario scenario() {
        for (String executor : Config.EXECUTORS) {
            Set<ExecutorConfig.Trait> traits = traits(ExecutorConfig.Trait.class, 0);
            traits.retainAll(executorTraits());
            config = config.withExecutor(executor, new ExecutorConfig(executor, traits));
        }
        for (String route : ROUTES.subList(0, 1 + random.nextInt(2))) {
            config = config.withRoute(route, route(route));
        }
        Config first = config;
        List<Runnable> kinds = kindsOfMove();
        send();
        for (int left = 6 + random.nextInt(24); left > 0; left--) {
            pick(kinds).run();
        }
        return new Scenario(first, pods, moves);
    }

    private List<Runnable> kindsOfMove() {
        List<Runnable> kinds = new ArrayList<>(Collections.nCopies(2, this::send));
        kinds.addAll(Collections.nCopies(3, () -> moves.add(new Move.Wait(pick(WAITS)))));
        sometimes(kinds, 4, this::edit);
        sometimes(kinds, 2, this::edit);
        sometimes(kinds, 3, () -> request(Move.Request.Kind.REROUTE));
        sometimes(kinds, 3, () -> request(pick(List.of(Move.Request.Kind.values()))));
        sometimes(kinds, 2, () -> request(Move.Request.Kind.REPLAY));
        sometimes(kinds, 1, this::cancelDuringCalls);
        sometimes(
                kinds,
                3,
                () -> moves.add(random.nextInt(3) > 0 ? new Move.StartCalls(pod()) : new Move.EndCalls(pod())));
        sometimes(
                kinds,
                2,
                () -> moves.add(
                        new Move.SetTarget(pick(Config.EXECUTORS), oneIn(3) ? Kind.SUCCEEDED : pick(FAILURES))));
        sometimes(
                kinds,
                2,
                () -> moves.add(pick(List.of(new Move.Crash(pod()), new Move.Pause(pod()), new Move.Resume(pod())))));
        sometimes(kinds, 1, () -> moves.add(oneIn(2) ? new Move.FinishRollout() : new Move.Send(pod(), pick(events))));
        if (oneIn(60)) {
            kinds.add(this::sendManyBadEvents);
        }
        return kinds;
    }

    private void sometimes(List<Runnable> kinds, int weight, Runnable kind) {
        kinds.addAll(Collections.nCopies(oneIn(3) ? 0 : weight, kind));
    }

    private void send() {
        String key = oneIn(25) ? null : pick(List.of("k1", "k1", "k1", "k2", ""));
        Set<SentEvent.Trait> traits = traits(SentEvent.Trait.class, 24);
        if (!oneIn(4)) {
            traits.remove(SentEvent.Trait.LONG_ANSWERS); // They are slow.
        }
        send(key, oneIn(3) ? pick(FAILURES.subList(0, 3)) : Kind.SUCCEEDED, traits);
    }

    private void sendManyBadEvents() {
        while (events.size() < ENOUGH_TO_OPEN_A_CIRCUIT) {
            send("", Kind.ERROR, Set.of());
        }
    }

    private void send(@Nullable String key, Kind answer, Set<SentEvent.Trait> traits) {
        var event = new SentEvent("e" + (events.size() + 1), key, answer, traits);
        events.add(event);
        moves.add(new Move.Send(pod(), event));
    }

    private void request(Move.Request.Kind kind) {
        boolean narrowed = (kind == Move.Request.Kind.REPLAY || kind == Move.Request.Kind.CANCEL) && oneIn(3);
        boolean byRoute = oneIn(2);
        moves.add(new Move.Request(
                pod(),
                kind,
                pick(events).id(),
                narrowed && byRoute ? pick(ROUTES) : null,
                narrowed && !byRoute ? pick(Config.EXECUTORS) : null,
                kind != Move.Request.Kind.CANCEL && kind != Move.Request.Kind.ERASE && oneIn(5)));
    }

    private void cancelDuringCalls() {
        moves.add(new Move.StartCalls(pod()));
        request(Move.Request.Kind.CANCEL);
    }

    private void edit() {
        Edit edit = config.routes().isEmpty() ? Edit.put(route(pick(ROUTES))) : edit(pick(config.routes()));
        config = edit.change().apply(config);
        moves.add(new Move.Apply(edit, pods > 1 && oneIn(3) ? Integer.valueOf(pod()) : null));
    }

    private Edit edit(RouteConfig existing) {
        String route = existing.name();
        String action = pick(existing.actions()).name();
        return switch (random.nextInt(18)) {
            case 0, 1, 2 -> Edit.renameRoute(route, pick(ROUTES));
            case 3 -> Edit.deleteRoute(route);
            case 4 -> Edit.put(route(pick(ROUTES)));
            case 5, 6 -> Edit.toggle(route, pick(routeTraits()));
            case 7 -> Edit.reverseActions(route);
            case 8 -> Edit.addAction(route, action(pick(ACTIONS)));
            case 9 -> Edit.deleteAction(route, action);
            case 10, 11 -> Edit.renameAction(route, action, pick(ACTIONS));
            case 12 -> Edit.redirect(route, action, executor());
            case 13 -> Edit.toggle(route, action, pick(List.of(ActionConfig.Trait.values())));
            case 14, 15 -> Edit.toggle(pick(Config.EXECUTORS), pick(executorTraits()));
            case 16 -> Edit.deleteExecutor(pick(Config.EXECUTORS));
            default -> Edit.repair();
        };
    }

    private RouteConfig route(String name) {
        Set<RouteConfig.Trait> traits = traits(RouteConfig.Trait.class, 32);
        traits.retainAll(routeTraits());
        if (oneIn(3)) {
            traits.add(RouteConfig.Trait.ORDERED);
        }
        return new RouteConfig(
                name,
                traits,
                ACTIONS.subList(0, 1 + random.nextInt(3)).stream()
                        .map(this::action)
                        .toList());
    }

    private ActionConfig action(String name) {
        return new ActionConfig(name, executor(), traits(ActionConfig.Trait.class, 16));
    }

    /** Some of the traits that this seed's features allow, whose bits begin at {@code firstBit}. */
    private <T extends Enum<T>> Set<T> traits(Class<T> type, int firstBit) {
        Set<T> traits = EnumSet.noneOf(type);
        int bit = firstBit;
        for (T trait : type.getEnumConstants()) {
            if (((features >> bit++) & 1) == 1 && oneIn(trait.name().equals("SUSPENDED") ? 6 : 2)) {
                traits.add(trait);
            }
        }
        return traits;
    }

    private List<ExecutorConfig.Trait> executorTraits() {
        return Stream.of(ExecutorConfig.Trait.values())
                .filter(trait -> brokers || trait != ExecutorConfig.Trait.BROKER)
                .toList();
    }

    /** A real runtime cancels within an arrival's transaction, so the model could not be shown the steps. */
    private List<RouteConfig.Trait> routeTraits() {
        return Stream.of(RouteConfig.Trait.values())
                .filter(trait -> brokers || !trait.name().startsWith("CANCELLED_BY"))
                .toList();
    }

    private String executor() {
        return oneIn(3) ? "z" : "x";
    }

    private int pod() {
        return random.nextInt(pods);
    }

    private boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
