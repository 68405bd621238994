package io.hermes.runtime.simulation;

import java.util.List;
import java.util.stream.IntStream;

/** Plays a scenario, then makes everything well and does what the manual says, after which all must end. */
final class Player {
    private static final Move WAIT = new Move.Wait(35);

    private final Scenario scenario;
    private final Model model;
    private final Deployment deployment;

    Player(Scenario scenario, Model model, Deployment deployment) {
        this.scenario = scenario;
        this.model = model;
        this.deployment = deployment;
    }

    void play() {
        scenario.moves().forEach(this::make);
        make(new Move.Heal());
        IntStream.range(0, scenario.pods()).forEach(pod -> make(new Move.Resume(pod)));
        make(new Move.Apply(Edit.repair(), null));
        waitForRest();
        for (EventModel event : unfinished()) {
            List<RouteConfig> routes = model.newest().matching(event.sent);
            boolean hopeless =
                    routes.isEmpty() || routes.stream().anyMatch(route -> route.failsToRenderKey(event.sent));
            make(new Move.Request(
                    0,
                    hopeless ? Move.Request.Kind.CANCEL : Move.Request.Kind.REROUTE,
                    event.sent.id(),
                    null,
                    null,
                    false));
        }
        waitForRest();
        Promise.ALL_ENDS.require(
                unfinished().isEmpty(), () -> unfinished().get(0).sent.id() + " has not ended");
    }

    private void waitForRest() {
        long before = -1;
        for (int round = 0; model.changes() != before && !unfinished().isEmpty(); round++) {
            Promise.ALL_ENDS.require(round < 100, () -> "the pods never come to rest");
            before = model.changes();
            make(WAIT);
        }
    }

    private List<EventModel> unfinished() {
        return model.events().values().stream()
                .filter(event -> !event.hasEnded())
                .toList();
    }

    private void make(Move move) {
        model.comes(move);
        deployment.make(move);
    }
}
