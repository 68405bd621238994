package io.hermes.runtime.jobs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.RequestOutcome;
import io.hermes.rules.engine.Seen;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.engine.Undo;
import io.hermes.runtime.deliver.ManualChanges;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.history.History;
import io.hermes.runtime.intake.Rereader;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Sql;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each kind of job does to the events of one step. */
public final class JobWork {
    private final Database database;

    private final History history;

    private final ManualChanges manualChanges;
    private final Rereader rereader;
    private final JobProgress progress;

    public JobWork(
            Database database,
            History history,
            Clock clock,
            ManualChanges manualChanges,
            Rereader rereader,
            Supplier<Duration> retention) {
        this.database = database;

        this.history = history;

        this.manualChanges = manualChanges;
        this.rereader = rereader;
        progress = new JobProgress(clock, retention);
    }

    /** Tells how many of the events, from the first on, were dealt with. */
    int apply(JobSteps.Claim claim, List<SelectedEvent> events) {
        Job job = claim.job();
        List<UUID> refs = Lists.transform(events, SelectedEvent::ref);
        Map<UUID, Seen> seen = events.stream().collect(Collectors.toMap(SelectedEvent::ref, SelectedEvent::seen));
        var step = new Step(claim, seen);
        if (job.kind() == Job.Kind.ERASE) {
            int processed = manualChanges.erase(refs, job.requestedBy(), step).processed();
            database.write(sql -> progress.recordErased(sql, job.id(), refs));
            return processed;
        } else if (job.kind() == Job.Kind.REROUTE) {
            rereader.reread(refs);
        }
        Input request = request(job, claim.selection().parsed());
        return manualChanges
                .apply(refs, job.scope(), ref -> new Input.Confirmed(request, requireNonNull(seen.get(ref))), step)
                .processed();
    }

    private static Input request(Job job, Filter filter) {
        var deliveries = new DeliveryFilter(
                filter.get(Field.ROUTE),
                filter.get(Field.EXECUTOR),
                filter.get(Field.REASON),
                filter.allows(EventStatus.SUCCEEDED),
                filter::allows);
        return switch (job.kind()) {
            case REPLAY -> new Input.Replay(deliveries);
            case REROUTE -> new Input.Reroute(filter.has(Field.STATUS) && filter.allows(EventStatus.CANCELLED));
            case CANCEL -> new Input.Cancel(deliveries, job.requestedBy());
            case ERASE, SEND, REPEAT, REVEAL -> throw new IllegalArgumentException(job.kind() + " depends on no state");
        };
    }

    /** Does what comes after the last event, and gives its record. */
    Consumer<Sql> finish(JobSteps.Claim claim) {
        Job job = claim.job();
        Selection selection = claim.selection();
        int repeats = job.kind() == Job.Kind.ERASE
                ? selection
                        .reach(history)
                        .forRepeatsWithKey(selection.parsed(), selection.range(), manualChanges::eraseRepeats)
                : 0;
        if ((job.kind() == Job.Kind.CANCEL || job.kind() == Job.Kind.ERASE) && selection.total() > 0) {
            manualChanges.awaitLanes();
        }
        return sql -> progress.recordRepeats(sql, job.id(), repeats);
    }

    /** Records a step's outcomes with its changes. */
    private final class Step implements Corrections.Journal<SelectedEvent> {
        private final JobSteps.Claim claim;
        private final Map<UUID, Seen> seen;

        Step(JobSteps.Claim claim, Map<UUID, Seen> seen) {
            this.claim = claim;
            this.seen = seen;
        }

        @Override
        public SelectedEvent entry(Subject subject, Flow flow, Decision decision) {
            UUID ref = subject.ref();
            List<Delivery> after = Stream.concat(
                            decision.changes().stream().flatMap(change -> change.after().stream()),
                            decision.added().stream())
                    .toList();
            if (!decision.changesAnything()) {
                return SelectedEvent.with(ref, requireNonNull(decision.refusal()));
            } else if (claim.job().kind() == Job.Kind.ERASE) {
                return SelectedEvent.with(ref, RequestOutcome.WAITING); // Until what was made from it is erased too.
            } else if (claim.job().kind() == Job.Kind.CANCEL) {
                boolean duringCall = after.stream().anyMatch(Delivery::awaitsCall);
                return SelectedEvent.with(
                        ref, duringCall ? RequestOutcome.CANCELLED_DURING_CALL : RequestOutcome.CANCELLED);
            }
            Undo undo = Undo.of(subject.deliveries(), decision);
            RequestOutcome outcome = undo.outcome(after);
            return outcome == RequestOutcome.WAITING
                    ? SelectedEvent.waiting(ref, new SelectedEvent.Replaced(undo, undo.rerouted() ? flow : null))
                    : SelectedEvent.with(ref, outcome);
        }

        @Override
        public void write(Sql sql, List<SelectedEvent> entries, List<UUID> gone) {
            JobSteps.check(sql, claim);
            progress.record(
                    sql,
                    claim.job().id(),
                    null,
                    Stream.concat(entries.stream(), gone.stream().map(this::gone))
                            .toList());
        }

        /** An undecodable event that could be read again has given way to the events that it held. */
        private SelectedEvent gone(UUID ref) {
            boolean reread = claim.job().kind() == Job.Kind.REROUTE
                    && requireNonNull(seen.get(ref)).wasUndecodable();
            return SelectedEvent.with(ref, reread ? RequestOutcome.REREAD : RequestOutcome.GONE);
        }
    }
}
