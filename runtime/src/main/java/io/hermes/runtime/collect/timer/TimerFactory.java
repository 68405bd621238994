package io.hermes.runtime.collect.timer;

import io.hermes.crds.collector.TimerCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.kind.builtin.TimerKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class TimerFactory implements CollectorFactory<TimerCollector> {
    @Override
    public CollectorKind<TimerCollector> kind() {
        return new TimerKind();
    }

    @Override
    public Collector create(TimerCollector settings, CollectorContext context) {
        return context.polling(new TimerSource(context.name(), settings, context.intake(), context.clock()));
    }
}
