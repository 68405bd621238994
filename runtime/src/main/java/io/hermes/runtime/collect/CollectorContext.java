package io.hermes.runtime.collect;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.PollingCollector;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.collect.webhook.HookServer;
import io.hermes.runtime.intake.Intake;
import java.time.Clock;

/**
 * What the runtime gives to a new collector.
 *
 * @param name as it is stored
 */
public record CollectorContext(
        String name, CollectorSpec spec, Secrets secrets, Intake intake, Clock clock, HookServer hooks) {
    /** A collector that stores what the source gives, and only then acknowledges it. */
    public Collector polling(Source source) {
        return new PollingCollector(name, source, intake, clock);
    }
}
