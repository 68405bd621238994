package io.hermes.runtime.store;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Note;
import io.hermes.rules.event.Event;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Appends events, with their deliveries, many to a transaction. */
public final class EventLog {
    private static final Statements SQL = new Statements(EventLog.class, "events.sql");
    private static final Statement SAVE_CURSORS = SQL.get("save-cursors");
    private static final Statement CURSOR = SQL.get("cursor");
    private static final Columns<Position> POSITIONS = new Columns<Position>()
            .text("collector", Position::collector)
            .text("name", Position::name)
            .text("value", Position::value);

    /** How far a collector has read. */
    public record Position(
            String collector,
            String name,
            String value,
            @Nullable Checkpoint checkpoint) {
        public Position(String collector, String name, String value) {
            this(collector, name, value, null);
        }
    }

    private record Appended(Deduplication outcome, Ledger.Effects effects) {}

    private final DuplicateOdds odds;
    private final Database database;
    private final Clock clock;
    private final Handover handover;

    public EventLog(Database database, Clock clock, Handover handover) {
        this.database = database;
        this.clock = clock;
        this.handover = handover;
        odds = new DuplicateOdds(database.dialect());
    }

    /** Commits the entries, and says where each is stored. Calling again after a failure is safe, even if that commit happened. */
    public List<Placed> append(List<Entry> entries, List<Position> positions) {
        Appended appended = commit(entries, positions);
        odds.add(entries.size(), appended.outcome().knownIds());
        announce(appended);
        return entries.stream().map(appended.outcome()::placed).toList();
    }

    /** Commits the event that was made of a repeat. It tells false, and stores nothing, if the repeat is sent or gone. */
    public boolean appendRepeat(RepeatRows.Repeat repeat, Entry entry) {
        Optional<Appended> appended = database.write(sql -> {
            // An erasure then comes wholly before or after.
            sql.write(Retention.LOCK, Params.none());
            return RepeatRows.markSent(sql, repeat, entry.ref())
                    ? Optional.of(append(sql, List.of(entry), List.of(), DuplicateCheck.AWAITED))
                    : Optional.empty();
        });
        appended.ifPresent(this::announce);
        return appended.isPresent();
    }

    /** Commits what an undecodable event holds in its place. It gives nothing, and stores nothing, if that is erased or gone. */
    public Optional<List<Placed>> replace(UUID undecodable, List<Entry> entries) {
        Optional<Appended> appended = database.write(sql -> {
            // An erasure then comes wholly before or after.
            sql.write(Retention.LOCK, Params.none());
            if (!UndecodableEvents.remove(sql, undecodable)) {
                return Optional.empty();
            }
            entries.stream()
                    .findFirst()
                    .map(entry -> entry.stored().parent())
                    .ifPresent(parent -> ReadRows.inherit(
                            sql,
                            parent,
                            undecodable,
                            entries.stream().map(Entry::ref).toList()));
            return Optional.of(append(sql, entries, List.of(), DuplicateCheck.AWAITED));
        });
        appended.ifPresent(this::announce);
        return appended.map(done -> entries.stream().map(done.outcome()::placed).toList());
    }

    private void announce(Appended appended) {
        Map<UUID, Event> events = new HashMap<>();
        appended.outcome().inserted().forEach(entry -> events.put(entry.ref(), entry.event()));
        appended.effects().announce(handover, events::get);
    }

    private Appended commit(List<Entry> entries, List<Position> positions) {
        DuplicateCheck check = odds.checkFor(entries.size());
        if (check != DuplicateCheck.AWAITED) {
            try {
                Optional<Appended> allNew =
                        database.attempt(Database.Purpose.INTAKE, sql -> append(sql, entries, positions, check));
                if (allNew.isPresent()) {
                    return allNew.get();
                }
            } catch (StoreException e) {
                if (!e.isDuplicateKey()) {
                    throw e;
                }
            }
        }
        return database.transaction(
                Database.Purpose.INTAKE, sql -> append(sql, entries, positions, DuplicateCheck.AWAITED));
    }

    private Appended append(Sql sql, List<Entry> entries, List<Position> positions, DuplicateCheck check) {
        var outcome = new Deduplication(sql, entries, check);
        var copies = new ArrivingCopies(sql);
        var cancellations = new EventCancellations(sql, clock.millis());
        var ledger = new Ledger(sql, clock.millis(), cancellations.offer(copies.offer(handover.offer())));
        List<Note> notes = new ArrayList<>();
        List<Delivery> deliveries = new ArrayList<>(entries.size());
        for (Entry entry : outcome.inserted()) {
            ledger.tally().add(entry.stored().flow(), 1);
            deliveries.addAll(entry.deliveries());
            notes.addAll(entry.notes());
        }
        copies.erase(entries, outcome::placed);
        cancellations.arrive(outcome.inserted().stream()
                .filter(entry -> !entry.cancelKeys().isEmpty() && !copies.isErased(entry.ref()))
                .collect(Collectors.toMap(Entry::ref, Entry::cancelKeys)));
        GroupTransaction.join(sql, outcome.inserted(), handover, clock);
        cancellations.lockWith(ledger, deliveries);
        Ledger.Effects effects = copies.open(ledger, deliveries, notes);
        cancellations.carryOut(effects);
        save(sql, positions);
        return new Appended(outcome, effects);
    }

    /** Cancels more of what events reached and their own transactions left, and tells whether there may be yet more. */
    public boolean cancelOwed() {
        var effects = Ledger.Effects.none();
        boolean any = database.write(sql -> {
            var cancellations = new EventCancellations(sql, clock.millis());
            boolean found = cancellations.resume();
            cancellations.carryOut(effects);
            return found;
        });
        effects.announce(handover, ref -> null);
        return any;
    }

    private static void save(Sql sql, List<Position> positions) {
        Map<String, Position> latest = new TreeMap<>();
        for (Position position : positions) {
            if (position.checkpoint() == null) {
                latest.put(position.collector() + "/" + position.name(), position);
            } else {
                RememberedRows.save(sql, position.collector(), position.value(), position.checkpoint());
            }
        }
        sql.write(SAVE_CURSORS, POSITIONS.of(latest.values()));
    }

    public Optional<String> position(String collector, String name) {
        return database.read(
                sql -> sql.first(CURSOR, Params.of("collector", collector).and("name", name), row -> row.getString(1)));
    }
}
