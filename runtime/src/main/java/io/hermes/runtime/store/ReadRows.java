package io.hermes.runtime.store;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Reads;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Notes which answers and children were made from an envelope's elements or from earlier answers. */
final class ReadRows {
    private static final Statement INSERT = Erasure.SQL.get("insert-reads");
    private static final Statement OF_EVENTS = Erasure.SQL.get("reads");
    static final Statement DELETE = Erasure.SQL.get("delete-reads");
    private static final String CHILD = ".";
    private static final Columns<Row> COLUMNS = new Columns<Row>()
            .uuid("event", Row::event)
            .text("source", Row::source)
            .text("reader", Row::reader);

    /** What one call of an event read. */
    record Call(UUID event, Reads reads) {
        Stream<Row> intoAnswer() {
            return into(reads.task().action());
        }

        Stream<Row> intoChild(UUID child) {
            return into(CHILD + child);
        }

        private Stream<Row> into(String reader) {
            return reads.sources().stream().map(source -> new Row(event, source, reader));
        }
    }

    /** The reader, which is an action's answer or a child, may hold what the source holds. */
    record Row(UUID event, String source, String reader) {
        static Row ofChild(UUID event, String source, UUID child) {
            return new Row(event, source, CHILD + child);
        }

        Optional<UUID> child() {
            return reader.startsWith(CHILD)
                    ? Optional.of(UUID.fromString(reader.substring(CHILD.length())))
                    : Optional.empty();
        }
    }

    private ReadRows() {}

    static void insert(Sql sql, Stream<Row> rows) {
        sql.write(INSERT, COLUMNS.of(rows.toList()));
    }

    static List<Row> of(Sql sql, Collection<UUID> events) {
        return sql.query(
                OF_EVENTS,
                EventRows.REFS.of(events),
                row -> new Row(EventRows.uuid(row, "event"), row.getString("source"), row.getString("reader")));
    }

    /** The calls from whose sources something has been erased since. Hold their events with {@link Erasure#erasedAmong}. */
    static Set<Call> outdated(Sql sql, Collection<Call> calls) {
        Map<UUID, Integer> envelopes = Envelopes.sizes(sql, events(calls, Reads::hasElements));
        ListMultimap<UUID, Delivery> deliveries = Multimaps.index(
                DeliveryRows.ofEvents(sql, events(calls, reads -> reads.progressSize() > 0)), Delivery::event);
        return calls.stream()
                .filter(call -> (call.reads().hasElements()
                                && call.reads().envelopeSize() != envelopes.getOrDefault(call.event(), -1))
                        || deliveries.get(call.event()).stream().anyMatch(now -> lostAnswers(now, call.reads())))
                .collect(Collectors.toSet());
    }

    private static boolean lostAnswers(Delivery now, Reads then) {
        return now.task().equals(then.task()) && now.progress().size() < then.progressSize();
    }

    private static Set<UUID> events(Collection<Call> calls, Predicate<Reads> which) {
        return calls.stream()
                .filter(call -> which.test(call.reads()))
                .map(Call::event)
                .collect(Collectors.toSet());
    }
}
