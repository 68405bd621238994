package io.hermes.runtime.store;

import com.google.common.base.Suppliers;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Changes stored events on a person's word, while nothing else can touch their deliveries. */
public final class Corrections {
    private static final Statement LOCK_DELIVERIES = DeliveryRows.SQL.get("lock-of-events");
    private static final Statement PAST = DeliveryRows.SQL.get("past");

    /** An earlier attempt, as far as a correction needs it. */
    public record Past(String route, String action, boolean succeeded, int replay, byte[] output) {}

    /** One event. Its body and history are read only when asked for. */
    public record Case(List<Delivery> deliveries, Supplier<Optional<StoredEvent>> stored, Supplier<List<Past>> past) {}

    /**
     * What to do to one event.
     *
     * @param rerouted the event with its new flow, if it was matched afresh
     */
    public record Correction(
            List<Change> changes,
            List<Delivery> added,
            @Nullable StoredEvent rerouted) {
        public static final Correction NONE = new Correction(List.of(), List.of(), null);
    }

    private record Corrected(int events, Ledger.Effects effects) {}

    private final Database database;
    private final Clock clock;
    private final Handover handover;

    public Corrections(Database database, Clock clock, Handover handover) {
        this.database = database;
        this.clock = clock;
        this.handover = handover;
    }

    /** Returns how many of the events were changed. */
    public int apply(Collection<UUID> refs, Function<Case, Correction> decide) {
        Corrected corrected = database.write(sql -> apply(sql, new LinkedHashSet<>(refs), decide));
        corrected.effects().announce(handover, ref -> null);
        return corrected.events();
    }

    private Corrected apply(Sql sql, Set<UUID> refs, Function<Case, Correction> decide) {
        sql.write(Retention.LOCK, Params.none());

        Map<UUID, List<Delivery>> deliveries =
                lockAll(sql, refs).stream().collect(Collectors.groupingBy(Delivery::event));
        var ledger = new Ledger(sql, clock.millis(), UnaryOperator.identity());
        List<Change> changes = new ArrayList<>();
        List<Delivery> added = new ArrayList<>();
        int events = 0;
        for (UUID ref : refs) {
            var subject = new Case(
                    deliveries.getOrDefault(ref, List.of()),
                    Suppliers.memoize(
                            () -> EventRows.read(sql, List.of(ref)).stream().findFirst()),
                    Suppliers.memoize(() -> past(sql, ref)));
            Correction correction = decide.apply(subject);
            changes.addAll(correction.changes());
            added.addAll(correction.added());
            if (correction.rerouted() != null) {
                ledger.tally().add(subject.stored().get().orElseThrow().flow(), -1);
                ledger.tally().add(correction.rerouted().flow(), 1);
                EventRows.setFlow(sql, correction.rerouted());
            }
            events += correction.equals(Correction.NONE) ? 0 : 1;
        }
        return new Corrected(events, ledger.apply(changes, added));
    }

    /** A lock that waits for a row that is being replaced finds it gone, and does not see the one that follows. */
    private static List<Delivery> lockAll(Sql sql, Set<UUID> refs) {
        List<Delivery> locked;
        do {
            Bundles.unpackOfEvents(sql, refs);
            locked = sql.query(LOCK_DELIVERIES, EventRows.REFS.of(refs), DeliveryRows::read);
        } while (locked.size() != DeliveryRows.ofEvents(sql, refs).size());
        return locked;
    }

    private static List<Past> past(Sql sql, UUID ref) {
        return sql.query(
                PAST,
                Params.of("ref", ref),
                row -> new Past(
                        row.getString("route"),
                        row.getString("action"),
                        row.getString("outcome").equals(Attempt.Outcome.SUCCEEDED.stored()),
                        row.getInt("replay"),
                        row.getBytes("output")));
    }
}
