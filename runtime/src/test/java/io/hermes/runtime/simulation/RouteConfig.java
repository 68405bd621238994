package io.hermes.runtime.simulation;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A route, as a scenario describes it. */
record RouteConfig(String name, Set<Trait> traits, List<ActionConfig> actions) {
    static final String GROUP = "shared";
    static final List<String> NAMES = List.of("r1", "r2", "r3");
    static final long LOOK_BACK_MILLIS = 5_000;

    enum Trait {
        PARALLEL,
        SUSPENDED,
        IGNORES_REFUNDS,
        ORDERED,
        /** If it is ordered, it shares its keys with the other such routes. */
        GROUPED,
        CONTINUES_ON_DEAD,
        /** It comes after the routes with lower names. */
        AFTER_OTHERS,
        CANCELLED_BY_ORDERS,
        CANCELLED_BY_REFUNDS
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    RouteConfig toggle(Trait trait) {
        return new RouteConfig(name, Config.toggle(traits, trait), actions);
    }

    RouteConfig with(List<ActionConfig> others) {
        return new RouteConfig(name, traits, others);
    }

    Optional<ActionConfig> action(String actionName) {
        for (ActionConfig action : actions) {
            if (action.name().equals(actionName)) {
                return Optional.of(action);
            }
        }
        return Optional.empty();
    }

    /** The action whose answer this one reads. */
    Optional<ActionConfig> readBy(ActionConfig action) {
        int position = actions.indexOf(action);
        return action.has(ActionConfig.Trait.READS_PREVIOUS) && position > 0 && !has(Trait.PARALLEL)
                ? Optional.of(actions.get(position - 1))
                : Optional.empty();
    }

    boolean matches(SentEvent event) {
        return !(has(Trait.IGNORES_REFUNDS) && event.has(SentEvent.Trait.REFUND));
    }

    List<String> after() {
        return has(Trait.AFTER_OTHERS) ? NAMES.subList(0, NAMES.indexOf(name)) : List.of();
    }

    List<String> cancellingTypes() {
        return Stream.of("order", "refund")
                .filter(type -> has(type.equals("order") ? Trait.CANCELLED_BY_ORDERS : Trait.CANCELLED_BY_REFUNDS))
                .toList();
    }

    boolean failsToRenderKey(SentEvent event) {
        return has(Trait.ORDERED) && event.key() == null;
    }

    /** The name of the ordering queue that the event joins, if any. */
    @Nullable
    String queue(SentEvent event) {
        return !has(Trait.ORDERED) || event.key() == null || event.key().isEmpty()
                ? null
                : (has(Trait.GROUPED) ? GROUP : name) + "/" + event.key();
    }

    @Override
    public String toString() {
        return "route " + name + Config.words(traits) + " " + actions;
    }
}
