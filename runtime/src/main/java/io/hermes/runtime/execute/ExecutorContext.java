package io.hermes.runtime.execute;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.manifest.Secrets;
import java.nio.file.Path;
import java.time.Clock;

/**
 * What the runtime gives to a new executor.
 *
 * @param name as it is stored
 * @param plugins the plugins folder
 */
public record ExecutorContext(
        String name,
        ExecutorSpec spec,
        Secrets secrets,
        EventEmitter emitter,
        Clock clock,
        SharedClients shared,
        Path plugins,
        boolean allowsScripts) {}
