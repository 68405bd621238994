package io.hermes.runtime.collect;

import io.hermes.rules.kind.CollectorKind;

/**
 * Makes the collectors of one kind. A module names its own in {@code META-INF/services}. Every factory is loaded, so a
 * factory leaves client libraries to the classes that it creates.
 */
public interface CollectorFactory<S> {
    CollectorKind<S> kind();

    /**
     * Reads the secrets that the settings name. Nothing connects before the collector's start.
     *
     * @throws io.hermes.rules.manifest.MissingSecretException if a secret is not there
     * @throws IllegalArgumentException with the cause and the remedy, if a secret or a setting cannot be used
     */
    Collector create(S settings, CollectorContext context);
}
