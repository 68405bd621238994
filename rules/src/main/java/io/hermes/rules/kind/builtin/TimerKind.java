package io.hermes.rules.kind.builtin;

import io.hermes.crds.collector.TimerCollector;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.timer.Schedule;

/** Makes an event at each scheduled instant. */
public final class TimerKind implements CollectorKind<TimerCollector> {
    @Override
    public String name() {
        return "timer";
    }

    @Override
    public Class<TimerCollector> specClass() {
        return TimerCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(Schedule::checkCron, "schedule").texts(Schedule::checkTimeZone, "timeZone");
    }

    @Override
    public String summary(String resource, TimerCollector settings) {
        return "timer " + (settings.schedule() != null ? settings.schedule() : settings.every());
    }
}
