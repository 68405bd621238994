package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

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
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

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
    public record Position(String collector, String name, String value) {}

    private record Appended(Map<UUID, UUID> refs, boolean duplicates, Ledger.Effects effects) {}

    private final Streak streak = new Streak();
    private final Database database;
    private final Clock clock;
    private final Handover handover;

    public EventLog(Database database, Clock clock, Handover handover) {
        this.database = database;
        this.clock = clock;
        this.handover = handover;
    }

    /**
     * Commits the entries, and gives for each the ref under which it is stored: another one means a duplicate. Calling
     * again after a failure is safe, even if that commit happened.
     */
    public List<UUID> append(List<Entry> entries, List<Position> positions) {
        List<UUID> identities = entries.stream().map(Entry::identity).toList();
        Map<UUID, Entry> distinct = new LinkedHashMap<>();
        Map<UUID, Event> events = new HashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            distinct.putIfAbsent(identities.get(i), entries.get(i));
            events.put(entries.get(i).ref(), entries.get(i).event());
        }
        Appended appended = commit(distinct, positions);
        streak.add(distinct.size(), appended.duplicates());
        appended.effects().announce(handover, events::get);
        return identities.stream()
                .map(identity -> requireNonNull(appended.refs().get(identity)))
                .toList();
    }

    private Appended commit(Map<UUID, Entry> byIdentity, List<Position> positions) {
        if (streak.isLong()) {
            try {
                return database.transaction(Database.Purpose.INTAKE, sql -> append(sql, byIdentity, positions, true));
            } catch (StoreException e) {
                if (!e.isDuplicateKey()) {
                    throw e;
                }
            }
        }
        return database.transaction(Database.Purpose.INTAKE, sql -> append(sql, byIdentity, positions, false));
    }

    private Appended append(Sql sql, Map<UUID, Entry> byIdentity, List<Position> positions, boolean allNew) {
        Map<Flow, Long> flowIds = new HashMap<>();
        List<EventRows.Row> rows = new ArrayList<>(byIdentity.size());
        byIdentity.forEach((identity, entry) -> rows.add(new EventRows.Row(
                entry.stored(), identity, flowIds.computeIfAbsent(entry.stored().flow(), Flow::id))));
        Set<UUID> inserted = EventRows.insert(sql, rows, allNew);

        var copies = new ArrivingCopies(sql);
        var ledger = new Ledger(sql, clock.millis(), copies.offer(handover.offer()));
        Map<UUID, UUID> refs = new HashMap<>();
        List<UUID> known = new ArrayList<>();
        List<Note> notes = new ArrayList<>();
        List<Delivery> deliveries = new ArrayList<>(inserted.size());
        byIdentity.forEach((identity, entry) -> {
            if (inserted.contains(entry.ref())) {
                refs.put(identity, entry.ref());
                ledger.tally().add(entry.stored().flow(), 1);
                deliveries.addAll(entry.deliveries());
                notes.addAll(entry.notes());
            } else {
                known.add(identity);
            }
        });
        refs.putAll(EventRows.refsByIdentity(sql, known));
        if (refs.size() < byIdentity.size()) {
            throw new StoreException("an event was removed by retention just as its duplicate arrived");
        }
        copies.erase(List.copyOf(byIdentity.values()), entry -> requireNonNull(refs.get(entry.identity())));
        Ledger.Effects effects = copies.open(ledger, deliveries, notes);
        sql.write(SAVE_CURSORS, POSITIONS.of(latest(positions)));
        return new Appended(refs, !known.isEmpty(), effects);
    }

    private static Collection<Position> latest(List<Position> positions) {
        Map<String, Position> latest = new TreeMap<>();
        positions.forEach(position -> latest.put(position.collector() + "/" + position.name(), position));
        return latest.values();
    }

    public Optional<String> position(String collector, String name) {
        return database.read(
                sql -> sql.first(CURSOR, Params.of("collector", collector).and("name", name), row -> row.getString(1)));
    }
}
