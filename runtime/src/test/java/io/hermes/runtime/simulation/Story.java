package io.hermes.runtime.simulation;

import java.util.function.Consumer;

/** Collects what happens in a scenario as text. */
final class Story implements Consumer<Object> {
    private final StringBuilder text = new StringBuilder();

    Story(Scenario scenario) {
        text.append(scenario.moves().size())
                .append(" moves on ")
                .append(scenario.pods())
                .append(" pod(s), with\n");
        scenario.config().routes().forEach(this);
        scenario.config().executors().stream()
                .filter(executor -> !executor.traits().isEmpty())
                .forEach(this);
    }

    @Override
    public void accept(Object happening) {
        text.append(happening instanceof Move ? "- " : "      ")
                .append(happening)
                .append('\n');
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
