package io.hermes.runtime.reload;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The collectors or the executors that have been started, brought in line with each new configuration. One is replaced
 * only when its spec or one of its secrets has changed.
 */
final class Running<S, T> {
    private static final Logger LOG = LoggerFactory.getLogger(Running.class);

    /** What was made from these inputs, or else why nothing could be. */
    record Instance<T>(Object inputs, @Nullable T started, String problem) {}

    private final String kind;
    private final Map<String, Instance<T>> instances = new ConcurrentHashMap<>();

    Running(String kind) {
        this.kind = kind;
    }

    Optional<Instance<T>> get(String name) {
        return Optional.ofNullable(instances.get(name));
    }

    /** Starts what is new or changed, and returns what that replaced. A failure to start costs only that one. */
    List<T> start(
            Map<String, S> specs, BiFunction<String, S, Object> inputsOf, BiFunction<String, S, @Nullable T> start) {
        List<T> replaced = new ArrayList<>();
        specs.forEach((name, spec) -> {
            Object inputs = inputsOf.apply(name, spec);
            Instance<T> before = instances.get(name);
            if (before != null
                    && before.inputs().equals(inputs)
                    && before.problem().isEmpty()) {
                return;
            }
            try {
                instances.put(name, new Instance<>(inputs, start.apply(name, spec), ""));
            } catch (RuntimeException | LinkageError e) {
                String problem = requireNonNullElse(e.getMessage(), e.toString());
                if (before == null || !before.problem().equals(problem)) {
                    LOG.error("{}/{} cannot start: {}", kind, name, problem);
                }
                instances.put(name, new Instance<>(inputs, null, problem));
            }
            if (before != null && before.started() != null) {
                replaced.add(before.started());
            }
        });
        return replaced;
    }

    /** Forgets all but these, and returns them by name. */
    Map<String, Instance<T>> retain(Set<String> names) {
        Map<String, Instance<T>> gone = new HashMap<>(instances);
        gone.keySet().removeAll(names);
        instances.keySet().removeAll(gone.keySet());
        return gone;
    }

    boolean anyFailed() {
        return instances.values().stream()
                .anyMatch(instance -> !instance.problem().isEmpty());
    }
}
