package io.hermes.runtime.simulation;

import java.util.List;

/** The first rules, and what then happens. Moves name pods by a number that is taken modulo {@code pods}. */
record Scenario(Config config, int pods, List<Move> moves) {
    Scenario with(List<Move> others) {
        return new Scenario(config, pods, others);
    }

    Scenario with(Config other) {
        return new Scenario(other, pods, moves);
    }
}
