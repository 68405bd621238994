package io.hermes.runtime.execute;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.sql.OwnStore;
import java.nio.file.Path;
import java.time.Clock;

/**
 * What the runtime gives to a new executor.
 *
 * @param name as it is stored
 * @param namespace as its manifest states it, or empty for the runtime's own
 * @param plugins the plugins folder
 * @param guard must be asked about every host that the spec names
 * @param store must be asked about every database that the spec names
 */
public record ExecutorContext(
        String name,
        String namespace,
        ExecutorSpec spec,
        Secrets secrets,
        EventEmitter emitter,
        Clock clock,
        SharedClients shared,
        Path plugins,
        boolean allowsScripts,
        HostGuard guard,
        OwnStore store) {}
