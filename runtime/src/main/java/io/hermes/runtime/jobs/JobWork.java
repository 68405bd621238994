package io.hermes.runtime.jobs;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.EventStatus;
import io.hermes.runtime.deliver.ManualChanges;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.intake.Rereader;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.Erasures;
import io.hermes.runtime.store.RepeatRows;
import java.time.Clock;
import java.util.List;
import java.util.UUID;

/** What each kind of job does to the events of one step. */
public record JobWork(Erasures erasures, Clock clock, ManualChanges manualChanges, Rereader rereader)
        implements JobRunner.Work {
    @Override
    public Corrections.Result apply(Job job, Filter filter, List<UUID> events) {
        var deliveries = new DeliveryFilter(
                filter.get(Field.ROUTE),
                filter.get(Field.EXECUTOR),
                filter.get(Field.REASON),
                filter.allows(EventStatus.SUCCEEDED),
                filter::allows);
        return switch (job.kind()) {
            case REPLAY -> manualChanges.replay(events, deliveries);
            case REROUTE -> reroute(job, filter, events);
            case CANCEL -> manualChanges.cancel(events, deliveries, job.requestedBy());
            case ERASE -> manualChanges.erase(events, job.requestedBy());
            case SEND, REPEAT, REVEAL -> throw new IllegalArgumentException("this is done at once, not as a job");
        };
    }

    private Corrections.Result reroute(Job job, Filter filter, List<UUID> events) {
        Corrections.Result rerouted =
                manualChanges.reroute(events, filter.has(Field.STATUS) && filter.allows(EventStatus.CANCELLED));
        int reread = rereader.reread(
                events.subList(0, rerouted.processed()), made -> manualChanges.erase(made, job.requestedBy()));
        return new Corrections.Result(rerouted.processed(), rerouted.changed() + reread);
    }

    @Override
    public void eraseRepeats(List<RepeatRows.Listed> repeats) {
        erasures.eraseRepeats(repeats, clock.instant());
    }

    @Override
    public void finish(Job job) {
        if (job.kind() == Job.Kind.CANCEL || job.kind() == Job.Kind.ERASE) {
            manualChanges.awaitLanes();
        }
    }
}
