package io.hermes.runtime.collect;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.GuardedSource;
import io.hermes.runtime.collect.poll.LeasedSource;
import io.hermes.runtime.collect.poll.OnePodSource;
import io.hermes.runtime.collect.poll.PollingCollector;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.collect.webhook.HookServer;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.net.HostGuard;
import io.hermes.runtime.store.SourceLeases;
import java.time.Clock;

/**
 * What the runtime gives to a new collector.
 *
 * @param name as it is stored
 * @param namespace as its manifest states it, or empty
 */
public record CollectorContext(
        String name,
        String namespace,
        CollectorSpec spec,
        Secrets secrets,
        Intake intake,
        Clock clock,
        HookServer hooks,
        SourceLeases leases,
        HostGuard guard) {
    /** A collector that stores what the source gives, and only then acknowledges it. */
    public Collector polling(Source source) {
        return new PollingCollector(name, new GuardedSource(source, guard), intake, clock);
    }

    /** The same for a source that only one pod at a time may read. */
    public Collector onOnePod(LeasedSource source) {
        return polling(new OnePodSource(name, source, leases, clock));
    }
}
