package io.hermes.runtime.jobs;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.RequestOutcome;
import io.hermes.rules.engine.Subject;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records what an abort has put back, and gives rerouted events the routes that they had. */
record PutBackJournal(Job job, Map<UUID, SelectedEvent.Replaced> replaced, Set<Long> unstarted, JobProgress progress)
        implements Corrections.Journal<PutBackJournal.Entry> {
    record Entry(
            SelectedEvent event, Flow current, @Nullable Flow earlier) {}

    @Override
    public Entry entry(Subject subject, Flow flow, Decision decision) {
        SelectedEvent.Replaced was = requireNonNull(replaced.get(subject.ref()));
        return new Entry(
                SelectedEvent.with(subject.ref(), was.undo().outcomeOfAbort(subject.deliveries(), unstarted, decision)),
                flow,
                decision.changesAnything() ? was.flow() : null);
    }

    @Override
    public void write(Sql sql, List<Entry> entries, List<UUID> gone) {
        for (Entry entry : entries) {
            if (entry.earlier() != null) {
                Corrections.restoreFlow(
                        sql,
                        entry.event().ref(),
                        entry.current(),
                        entry.current().withPartOf(entry.earlier(), job.scope()));
            }
        }
        progress.record(
                sql,
                job.id(),
                RequestOutcome.WAITING,
                Stream.concat(
                                entries.stream()
                                        .map(Entry::event)
                                        .filter(event -> event.outcome() != RequestOutcome.WAITING),
                                gone.stream().map(ref -> SelectedEvent.with(ref, RequestOutcome.GONE)))
                        .toList());
    }
}
