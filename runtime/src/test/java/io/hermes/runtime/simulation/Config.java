package io.hermes.runtime.simulation;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of the rules, in the few terms that scenarios vary. The model reads this, never the compiled rules. */
record Config(List<RouteConfig> routes, List<ExecutorConfig> executors) {
    /** The executor that serves as every fallback, and as nothing else. */
    static final String FALLBACK = "spare";

    static final List<String> EXECUTORS = List.of("x", "z", FALLBACK);

    Config {
        routes = routes.stream().sorted(Comparator.comparing(RouteConfig::name)).toList();
        executors = executors.stream()
                .sorted(Comparator.comparing(ExecutorConfig::name))
                .toList();
    }

    Optional<RouteConfig> route(String name) {
        for (RouteConfig route : routes) {
            if (route.name().equals(name)) {
                return Optional.of(route);
            }
        }
        return Optional.empty();
    }

    Optional<ExecutorConfig> executor(String name) {
        for (ExecutorConfig executor : executors) {
            if (executor.name().equals(name)) {
                return Optional.of(executor);
            }
        }
        return Optional.empty();
    }

    List<RouteConfig> matching(SentEvent event) {
        return routes.stream().filter(route -> route.matches(event)).toList();
    }

    List<String> routeNames() {
        return Lists.transform(routes, RouteConfig::name);
    }

    /** What each route does, whatever its name. */
    List<List<Object>> shapes() {
        return Lists.transform(routes, route -> List.of(route.actions(), route.has(RouteConfig.Trait.PARALLEL)));
    }

    /** Replaces, adds or, given null, deletes a route. */
    Config withRoute(String name, @Nullable RouteConfig route) {
        Stream<RouteConfig> others =
                routes.stream().filter(other -> !other.name().equals(name));
        return new Config(Stream.concat(others, Stream.ofNullable(route)).toList(), executors);
    }

    /** Replaces, adds or, given null, deletes an executor. */
    Config withExecutor(String name, @Nullable ExecutorConfig executor) {
        Stream<ExecutorConfig> others =
                executors.stream().filter(other -> !other.name().equals(name));
        return new Config(
                routes, Stream.concat(others, Stream.ofNullable(executor)).toList());
    }

    static <T extends Enum<T>> Set<T> toggle(Set<T> traits, T trait) {
        Set<T> toggled = EnumSet.of(trait);
        toggled.addAll(traits);
        if (traits.contains(trait)) {
            toggled.remove(trait);
        }
        return toggled;
    }

    static String words(Set<? extends Enum<?>> traits) {
        return traits.isEmpty() ? "" : traits.stream().map(Config::word).collect(Collectors.joining(", ", " (", ")"));
    }

    static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
