package io.hermes.runtime.simulation;

import com.google.common.collect.Lists;
import io.hermes.runtime.simulation.ActionConfig.Trait;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A change to the rules. One that does not fit changes nothing, so that a scenario still runs when it is shrunk. */
record Edit(String description, UnaryOperator<Config> change) {
    static Edit put(RouteConfig route) {
        return new Edit("apply " + route, config -> config.withRoute(route.name(), route));
    }

    static Edit deleteRoute(String route) {
        return new Edit("delete route " + route, config -> config.withRoute(route, null));
    }

    static Edit renameRoute(String from, String to) {
        return new Edit(
                "rename route " + from + " to " + to,
                config -> config.route(from)
                        .filter(route -> config.route(to).isEmpty())
                        .map(route -> config.withRoute(from, null)
                                .withRoute(to, new RouteConfig(to, route.traits(), route.actions())))
                        .orElse(config));
    }

    static Edit toggle(String route, RouteConfig.Trait trait) {
        return ofRoute("toggle '" + Config.word(trait) + "' on route " + route, route, found -> found.toggle(trait));
    }

    static Edit reverseActions(String route) {
        return ofRoute("reverse the actions of " + route, route, found -> found.with(Lists.reverse(found.actions())));
    }

    static Edit addAction(String route, ActionConfig action) {
        return ofRoute(
                "add to " + route + " the action " + action,
                route,
                found -> found.action(action.name()).isPresent()
                        ? found
                        : found.with(Stream.concat(found.actions().stream(), Stream.of(action))
                                .toList()));
    }

    static Edit deleteAction(String route, String action) {
        return ofRoute(
                "delete action " + route + "/" + action,
                route,
                found -> found.actions().size() == 1
                        ? found
                        : found.with(found.actions().stream()
                                .filter(other -> !other.name().equals(action))
                                .toList()));
    }

    static Edit renameAction(String route, String from, String to) {
        return ofRoute(
                "rename action " + route + "/" + from + " to " + to,
                route,
                found -> found.action(to).isPresent()
                        ? found
                        : replace(found, from, action -> new ActionConfig(to, action.executor(), action.traits())));
    }

    static Edit redirect(String route, String action, String executor) {
        return ofRoute(
                "point " + route + "/" + action + " at " + executor,
                route,
                found -> replace(found, action, old -> new ActionConfig(action, executor, old.traits())));
    }

    static Edit toggle(String route, String action, Trait trait) {
        return ofRoute(
                "toggle '" + Config.word(trait) + "' on action " + route + "/" + action,
                route,
                found -> replace(found, action, old -> old.toggle(trait)));
    }

    static Edit toggle(String executor, ExecutorConfig.Trait trait) {
        return new Edit(
                "toggle '" + Config.word(trait) + "' on executor " + executor,
                config -> config.executor(executor)
                        .map(old -> config.withExecutor(
                                executor, new ExecutorConfig(executor, Config.toggle(old.traits(), trait))))
                        .orElse(config));
    }

    static Edit deleteExecutor(String executor) {
        return new Edit("delete executor " + executor, config -> config.withExecutor(executor, null));
    }

    /** Takes away all that may rightly keep a delivery from succeeding at a target that is well. */
    static Edit repair() {
        return new Edit(
                "restore and resume everything, and drop expiry and the reading of answers",
                config -> new Config(
                        config.routes().stream().map(Edit::repair).toList(),
                        Config.EXECUTORS.stream()
                                .map(name -> config.executor(name)
                                        .map(old -> new ExecutorConfig(
                                                name, without(old.traits(), ExecutorConfig.Trait.SUSPENDED)))
                                        .orElseGet(() -> new ExecutorConfig(name, Set.of())))
                                .toList()));
    }

    private static RouteConfig repair(RouteConfig route) {
        return new RouteConfig(
                route.name(),
                without(route.traits(), RouteConfig.Trait.SUSPENDED),
                route.actions().stream()
                        .map(action -> new ActionConfig(
                                action.name(),
                                action.executor(),
                                without(without(action.traits(), Trait.EXPIRES), Trait.READS_PREVIOUS)))
                        .toList());
    }

    private static <T extends Enum<T>> Set<T> without(Set<T> traits, T trait) {
        return traits.contains(trait) ? Config.toggle(traits, trait) : traits;
    }

    private static Edit ofRoute(String description, String name, UnaryOperator<RouteConfig> change) {
        return new Edit(
                description,
                config -> config.withRoute(name, config.route(name).map(change).orElse(null)));
    }

    private static RouteConfig replace(RouteConfig route, String name, UnaryOperator<ActionConfig> change) {
        return route.with(route.actions().stream()
                .map(action -> action.name().equals(name) ? change.apply(action) : action)
                .toList());
    }
}
