package io.hermes.runtime.execute;

import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.config.Configuration;
import java.util.List;

/**
 * Makes the executors of one kind. A module names its own in {@code META-INF/services}. Every factory is loaded, so a
 * factory leaves client libraries to the classes that it creates.
 */
public interface ExecutorFactory<S> {
    ExecutorKind<S> kind();

    /**
     * Makes an executor without waiting for its target, again whenever its spec or one of its secrets changes.
     *
     * @throws io.hermes.rules.manifest.MissingSecretException if a secret is not there
     * @throws IllegalArgumentException with the cause and the remedy, if a secret or a setting cannot be used
     */
    Executor create(S settings, ExecutorContext context);

    /** What else of the configuration its executors depend on. When that changes, they are made again. */
    default List<Object> otherInputs(Configuration configuration) {
        return List.of();
    }
}
