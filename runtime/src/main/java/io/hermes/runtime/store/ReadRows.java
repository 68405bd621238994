package io.hermes.runtime.store;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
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
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Notes which answers and children were made from an envelope's elements or from earlier answers. */
final class ReadRows {
    private static final Statement INSERT = Erasure.SQL.get("insert-reads");
    private static final Statement OF_EVENTS = Erasure.SQL.get("reads");
    static final Statement DELETE = Erasure.SQL.get("delete-reads");
    /** The source that stands for the event's own content. No action has this name. */
    static final String ITSELF = ".itself";

    private static final String CHILD = ".";
    private static final String REMEMBERED = "@";
    private static final String LOST = "!";
    private static final Columns<Row> COLUMNS = new Columns<Row>()
            .uuid("event", Row::event)
            .text("source", Row::source)
            .text("reader", Row::reader);

    /** What one call of an event read. */
    record Call(UUID event, Reads reads) {
        /** Nothing else leads from the event to such a copy, so its own content is noted too. */
        Stream<Row> intoRemembered(RememberedRows.Name copy) {
            String reader = REMEMBERED + copy.key() + " " + copy.collector();
            return Stream.concat(into(reader), Stream.of(new Row(event, ITSELF, reader)));
        }

        /** It came back from outside, where it may have been kept since before the end of its chain. */
        private boolean outlivesItsChain() {
            return reads.progressSize() == 0 && !reads.isEmpty();
        }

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

    /** The reader, which is an action's answer, a child or a remembered copy, may hold what the source holds. */
    record Row(UUID event, String source, String reader) {
        static Row ofChild(UUID event, String source, UUID child) {
            return new Row(event, source, CHILD + child);
        }

        /** Says that an erasure has taken this answer. */
        static Row ofLostAnswer(UUID event, String action) {
            return new Row(event, action, LOST);
        }

        boolean isAnswer() {
            return Stream.of(CHILD, REMEMBERED, LOST).noneMatch(reader::startsWith);
        }

        Optional<RememberedRows.Name> remembered() {
            int space = reader.indexOf(' ');
            return reader.startsWith(REMEMBERED)
                    ? Optional.of(new RememberedRows.Name(
                            reader.substring(space + 1), reader.substring(REMEMBERED.length(), space)))
                    : Optional.empty();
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

    /**
     * Notes what each product was made from, and gives those that may not be kept, because their event or something that
     * it read has been erased. No erasure of their events comes in between.
     */
    static <T> Set<T> noteOrRefuse(Sql sql, Map<T, Call> products, BiFunction<T, Call, Stream<Row>> rows) {
        Map<UUID, Boolean> erased = Erasure.hold(sql, events(products.values(), reads -> true));
        // An object may name an event that is gone, or another runtime's.
        Map<T, Call> known = Maps.filterValues(products, call -> erased.containsKey(call.event()));
        Set<Call> outdated = outdated(sql, known.values());
        Set<Row> noted = Set.copyOf(of(
                sql,
                known.values().stream()
                        .filter(Call::outlivesItsChain)
                        .map(Call::event)
                        .collect(Collectors.toSet())));
        insert(sql, known.entrySet().stream().flatMap(each -> rows.apply(each.getKey(), each.getValue())));
        return Set.copyOf(Maps.filterValues(
                        known,
                        call -> erased.getOrDefault(call.event(), false)
                                || outdated.contains(call)
                                || (call.outlivesItsChain() && call.into(LOST).anyMatch(noted::contains)))
                .keySet());
    }

    /** Has these children count as made from whatever another was. */
    static void inherit(Sql sql, UUID parent, UUID child, List<UUID> heirs) {
        insert(
                sql,
                of(sql, List.of(parent)).stream()
                        .filter(read -> read.child().equals(Optional.of(child)))
                        .flatMap(read -> heirs.stream().map(heir -> Row.ofChild(parent, read.source(), heir))));
    }

    /** The calls from whose sources something has been erased since. Hold their events with {@link Erasure#erasedAmong}. */
    static Set<Call> outdated(Sql sql, Collection<Call> calls) {
        Map<UUID, Integer> envelopes = Envelopes.sizes(sql, events(calls, Reads::hasElements));
        ListMultimap<UUID, Delivery> deliveries = Multimaps.index(
                DeliveryRows.ofEvents(sql, events(calls, reads -> reads.progressSize() > 0)), Delivery::event);
        Set<Call> ofBrokenGroups = GroupMembers.outdated(sql, calls);
        return calls.stream()
                .filter(call -> ofBrokenGroups.contains(call)
                        || (call.reads().hasElements()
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
