package io.hermes.runtime.deliver;

import com.google.common.base.Suppliers;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.event.Event;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Runner;
import io.hermes.runtime.store.Handover;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks at one run, or stops it, and carries out what the engine makes of that. Each step tells when the next is due. */
final class RunLooks {
    static final Duration UNWATCHED = Duration.ofSeconds(2);
    private static final Duration WATCHED = Duration.ofSeconds(30);
    private static final Duration STOPPING = Duration.ofSeconds(1);
    private static final Logger LOG = LoggerFactory.getLogger(RunLooks.class);
    private static final Runner.Sight NO_RUNNER = new Runner.Sight(
            Run.Phase.UNKNOWN, "", Outcome.retry("ExecutorMissing", "no executor can look after it"), false);

    private final DeliveryServices services;
    private final Runners runners;
    private final Handover handover;
    private final Supplier<Configuration> configuration;
    private final Consumer<String> onChange;

    RunLooks(
            DeliveryServices services,
            Runners runners,
            Handover handover,
            Supplier<Configuration> configuration,
            Consumer<String> onChange) {
        this.services = services;
        this.runners = runners;
        this.handover = handover;
        this.configuration = configuration;
        this.onChange = onChange;
    }

    Duration look(Run run, Delivery owner) {
        Delivery delivery = services.runs().whole(owner).orElse(null);
        if (delivery == null) {
            return Duration.ZERO;
        }
        long lookedAt = services.clock().millis();
        Snapshot rules = services.versions().current();
        Runner.Sight sight = see(run, lookedAt >= run.endBy(delivery, rules, lookedAt));
        if (sight.phase() == Run.Phase.RUNNING
                && !(run.confirmed() && run.state().equals(sight.state()))) {
            services.runs().confirm(run.confirmedAs(sight.state()));
        }
        Supplier<Event> event = Suppliers.memoize(() -> event(delivery));
        CallResult result = CallResults.of(
                sight.outcome(),
                1,
                configuration
                        .get()
                        .scrubberOf(delivery.executor())
                        .and(delivery.progress().credentials()));
        var seen = new Input.RunSeen(run, sight.phase(), result, lookedAt);
        Decision decision = Decisions.about(
                delivery, event, rules, Circuit.CLOSED, seen, services.clock().millis());
        boolean over = run.isOver(sight.phase(), lookedAt);
        if (decision.changesAnything()) {
            record(run, sight.phase(), over, decision.change(), event, rules);
            return Duration.ZERO;
        } else if (over) {
            services.runs().forget(run);
            return Duration.ZERO;
        }
        return sight.phase() == Run.Phase.RUNNING && sight.watched() ? WATCHED : UNWATCHED;
    }

    private Runner.Sight see(Run run, boolean overdue) {
        Runner.Sight sight = NO_RUNNER;
        for (Runner runner : runners.of(run)) {
            if (sight.phase() == Run.Phase.UNKNOWN) {
                runner.onChange(onChange);
                sight = runner.look(run, overdue);
            }
        }
        return sight;
    }

    private void record(Run run, Run.Phase found, boolean over, Change change, Supplier<Event> event, Snapshot rules) {
        Reads reads = change.attempt() != null && fits(change.before())
                ? Reads.of(change.before(), event.get(), rules.rules())
                : Reads.NONE;
        if (!services.runs().settle(run, over, change, reads, handover) || change.attempt() == null) {
            return;
        }
        if (over) {
            services.openRuns().ended(run.task().executor());
        }
        change.after().forEach(after -> services.alerts().ifDead(after, null));
        if (fits(change.before())) {
            var span = services.telemetry().attempt(run.task().executor(), Calls.underRedaction(event.get(), rules));
            if (found == Run.Phase.UNKNOWN) {
                span.end(change);
            } else {
                span.endWithRun(change);
            }
        }
    }

    Duration stop(Run run) {
        long lookedAt = services.clock().millis();
        Run.Phase phase = Run.Phase.UNKNOWN;
        for (Runner runner : runners.of(run)) {
            if (phase == Run.Phase.UNKNOWN) {
                runner.onChange(onChange);
                phase = runner.stop(run);
            }
        }
        boolean lost = lookedAt >= run.lostAt(services.versions().current());
        if (!run.isOver(phase, lookedAt) && !lost) {
            return phase == Run.Phase.UNKNOWN ? UNWATCHED : STOPPING;
        } else if (phase != Run.Phase.ABSENT) {
            LOG.atWarn()
                    .addKeyValue("executor", run.task().executor())
                    .log(
                            "gave up stopping the {} of run {} of event {}; remove it yourself",
                            run.target().kind(),
                            run.id(),
                            run.event());
        }
        services.runs().forget(run);
        return Duration.ZERO;
    }

    private boolean fits(Delivery delivery) {
        return delivery.size() <= services.memory().largest();
    }

    private Event event(Delivery delivery) {
        return fits(delivery)
                ? services.deliveries().load(List.of(delivery)).get(0).event()
                : Decisions.NOT_LOADED.get();
    }
}
