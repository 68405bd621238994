package io.hermes.runtime.intake;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.CollectorSpec.OnUnmatched;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.match.EventReader.Rereading;
import io.hermes.rules.match.Reading;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.StoredEvent;
import io.hermes.runtime.store.UndecodableEvents;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads undecodable events again, by their collectors as they are now. One that can be read gives way to what it holds. */
public final class Rereader {

    private final Supplier<Configuration> configuration;
    private final UndecodableEvents store;
    private final GroupCommit commits;
    private final Clock clock;

    public Rereader(Supplier<Configuration> configuration, UndecodableEvents store, GroupCommit commits, Clock clock) {
        this.configuration = configuration;
        this.store = store;
        this.commits = commits;
        this.clock = clock;
    }

    /** Returns how many of the events could now be read. Doing it twice stores nothing twice. */
    public int reread(List<UUID> refs) {
        int read = 0;
        for (UUID ref : store.among(refs)) {
            Optional<List<Entry>> entries = store.read(ref).flatMap(this::readAgain);
            if (entries.isPresent() && replace(ref, entries.get())) {
                read++;
            }
        }
        return read;
    }

    /** One whose content the database refuses stays as it is, and must not hold up the job. */
    private boolean replace(UUID ref, List<Entry> entries) {
        try {
            return commits.replace(ref, entries);
        } catch (StoreException e) {
            if (e.isAboutData()) {
                return false;
            }
            throw e;
        }
    }

    /** Gives what replaces the event. If it is still undecodable, today's reason is recorded instead. */
    private Optional<List<Entry>> readAgain(StoredEvent stored) {
        Configuration current = configuration.get();
        Event event = stored.event();
        Instant now = clock.instant();
        if (current.rules().collector(event.collector()).isEmpty()
                || stored.problems().isEmpty()) {
            return Optional.empty();
        }
        // The reason on arrival tells which templates the stored fields have been through, so it is kept, as the last.
        String onArrival = stored.problems().get(stored.problems().size() - 1);
        Rereading again = current.rules()
                .reader(event.collector())
                .readAgain(event, onArrival, now)
                .orElse(null);
        if (again == null) {
            return Optional.empty();
        }
        if (again.problem() != null) {
            List<String> problems =
                    Stream.of(again.problem(), onArrival).distinct().toList();
            if (!problems.equals(stored.problems())) {
                store.setProblemsUnlessErased(stored.ref(), problems);
            }
            return Optional.empty();
        }
        List<String> hidden = Redaction.paths(current.rules(), event.collector(), event.redact());
        // Each record that is split has an envelope of its own.
        IdentityHashMap<Body, UUID> envelopes = new IdentityHashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (Reading reading : again.readings()) {
            UUID envelope = envelopes.computeIfAbsent(
                    requireNonNullElse(reading.event().envelope(), event.body()),
                    body -> requireNonNullElse(stored.envelope(), Refs.next(now)));
            var lineage = new Arrival.Lineage(stored.parent(), envelope);
            var shown = new Reading(reading.event().redacting(hidden), reading.problem());
            entries.add(Arrival.of(shown, lineage, OnUnmatched.Keep, current.snapshot())
                    .offeredAs(stored.ref().toString(), entries.size())
                    .entry());
        }
        return Optional.of(entries);
    }
}
