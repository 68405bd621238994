package io.hermes.runtime.simulation;

import io.hermes.rules.engine.CallResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes a failing scenario as small as it can be while it fails in the same way. */
final class Shrinker {
    private Shrinker() {}

    static Scenario shrink(Scenario scenario, Predicate<Scenario> fails) {
        Scenario smallest = scenario;
        for (Optional<Scenario> next = Optional.of(scenario);
                next.isPresent();
                next = simpler(smallest).stream().filter(fails).findFirst()) {
            smallest = next.get();
        }
        return smallest;
    }

    private static List<Scenario> simpler(Scenario scenario) {
        List<Scenario> simpler = new ArrayList<>();
        List<Move> moves = scenario.moves();
        for (int length = moves.size(); length > 0; length /= 2) {
            for (int from = 0; from + length <= moves.size(); from += length) {
                simpler.add(scenario.with(splice(moves, from, length, List.of())));
            }
        }
        if (scenario.pods() > 1) {
            simpler.add(new Scenario(scenario.config(), scenario.pods() - 1, moves));
        }
        simpler(scenario.config())
                .forEach(edit -> simpler.add(scenario.with(edit.change().apply(scenario.config()))));
        for (int i = 0; i < moves.size(); i++) {
            for (Move move : simpler(moves.get(i))) {
                simpler.add(scenario.with(splice(moves, i, 1, List.of(move))));
            }
        }
        return simpler;
    }

    private static List<Edit> simpler(Config config) {
        List<Edit> edits = new ArrayList<>();
        for (RouteConfig route : config.routes()) {
            edits.add(Edit.deleteRoute(route.name()));
            route.traits().forEach(trait -> edits.add(Edit.toggle(route.name(), trait)));
            for (ActionConfig action : route.actions()) {
                if (route.actions().size() > 1) {
                    edits.add(Edit.deleteAction(route.name(), action.name()));
                }
                action.traits().forEach(trait -> edits.add(Edit.toggle(route.name(), action.name(), trait)));
            }
        }
        config.executors()
                .forEach(executor ->
                        executor.traits().forEach(trait -> edits.add(Edit.toggle(executor.name(), trait))));
        return edits;
    }

    private static List<Move> simpler(Move move) {
        List<Move> moves = new ArrayList<>();
        if (move instanceof Move.Wait wait && wait.seconds() > 0) {
            moves.add(new Move.Wait(wait.seconds() / 3));
        } else if (move instanceof Move.Apply apply && apply.pod() != null) {
            moves.add(new Move.Apply(apply.edit(), null));
        } else if (move instanceof Move.Send send) {
            SentEvent event = send.event();
            event.traits()
                    .forEach(trait -> moves.add(new Move.Send(
                            send.pod(),
                            new SentEvent(
                                    event.id(), event.key(), event.answer(), Config.toggle(event.traits(), trait)))));
            if (event.answer() != CallResult.Kind.SUCCEEDED) {
                moves.add(new Move.Send(
                        send.pod(), new SentEvent(event.id(), event.key(), CallResult.Kind.SUCCEEDED, event.traits())));
            }
            if (!"".equals(event.key())) {
                moves.add(new Move.Send(send.pod(), new SentEvent(event.id(), "", event.answer(), event.traits())));
            }
        }
        return moves;
    }

    private static List<Move> splice(List<Move> moves, int from, int length, List<Move> replacement) {
        List<Move> spliced = new ArrayList<>(moves);
        spliced.subList(from, from + length).clear();
        spliced.addAll(from, replacement);
        return spliced;
    }
}
