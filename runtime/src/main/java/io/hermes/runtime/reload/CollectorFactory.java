package io.hermes.runtime.reload;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Brokers;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.file.FileSource;
import io.hermes.runtime.collect.poll.PollingCollector;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.collect.timer.TimerSource;
import io.hermes.runtime.collect.webhook.HookServer;
import io.hermes.runtime.intake.Intake;
import java.time.Clock;

/** Makes the collector of each kind. */
public final class CollectorFactory {
    private final Intake intake;
    private final Clock clock;
    private final HookServer hooks;

    public CollectorFactory(Intake intake, Clock clock, HookServer hooks) {
        this.intake = intake;
        this.clock = clock;
        this.hooks = hooks;
    }

    /** Reads the secrets that the spec needs, and throws if one is missing. Nothing connects before the start. */
    public Collector create(String name, CollectorSpec spec, Secrets secrets) {
        return spec.webhook() != null
                ? hooks.collector(name, spec, secrets)
                : new PollingCollector(name, source(name, spec, secrets), intake, clock);
    }

    private Source source(String name, CollectorSpec spec, Secrets secrets) {
        if (spec.timer() != null) {
            return new TimerSource(name, spec.timer(), intake, clock);
        }
        if (spec.file() != null) {
            return new FileSource(name, spec.file(), intake, clock);
        }
        return Brokers.source(name, spec, secrets);
    }
}
