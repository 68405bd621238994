package io.hermes.runtime.store;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.State;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * Follows erased events into the others that could read them, in an envelope or in a batch's answer. What was made from
 * those counts as holding them, whatever it looks like: the answers of calls that read them, the children that such
 * calls emitted, and what a watch has brought back of the objects that they made.
 */
final class Readers {
    private static final Statement SIBLINGS = Erasure.SQL.get("siblings");
    private static final Statement TEXTS = Erasure.SQL.get("erase-texts");
    private static final Statement PROBLEMS = Erasure.SQL.get("erase-problems");
    private static final Statement INSERT_DUE = Erasure.SQL.get("insert-due");

    private final Sql sql;
    private final Erasure.Context context;
    // For each event, the sources that may hold erased content: its envelope's elements, and actions' answers.
    private final SetMultimap<UUID, String> tainted = HashMultimap.create();
    private final Set<UUID> children = new HashSet<>();
    private final Set<RememberedRows.Name> remembered = new HashSet<>();

    Readers(Sql sql, Erasure.Context context) {
        this.sql = sql;
        this.context = context;
    }

    /** Clears the readers of these events and of these envelopes, and notes their children as due for erasure. */
    void erase(Collection<UUID> events, Set<UUID> envelopes) {
        ReadRows.of(sql, events).forEach(read -> read.remembered().ifPresent(remembered::add));
        Set<UUID> next = taint(BatchAnswers.takeNeighbours(sql, events, (event, action) -> true));
        for (UUID sibling : sql.query(SIBLINGS, EventRows.REFS.of(envelopes), row -> EventRows.uuid(row, "ref"))) {
            tainted.put(sibling, Reads.ELEMENTS);
            next.add(sibling);
        }
        for (UUID leader : GroupMembers.leadersOf(sql, events)) {
            tainted.put(leader, Reads.MEMBERS);
            next.add(leader);
        }
        while (!next.isEmpty()) {
            follow(next);
            next = taint(BatchAnswers.takeNeighbours(sql, next, tainted::containsEntry));
        }
        sql.write(TEXTS, EventRows.REFS.of(tainted.keySet()).and("not_whole", Attempt.ANSWER_NOT_WHOLE));
        sql.write(PROBLEMS, EventRows.REFS.of(tainted.keySet()));
        sql.write(INSERT_DUE, EventRows.REFS.of(children));
        RememberedRows.eraseCopies(sql, remembered);
        ReadRows.insert(
                sql,
                tainted.entries().stream()
                        .filter(source -> !source.getValue().equals(Reads.ELEMENTS))
                        .map(answer -> ReadRows.Row.ofLostAnswer(answer.getKey(), answer.getValue())));
    }

    /** Gives the events of which that is news. */
    private Set<UUID> taint(List<BatchAnswers.Member> members) {
        Set<UUID> events = new HashSet<>();
        for (BatchAnswers.Member member : members) {
            if (tainted.put(member.event(), member.action())) {
                events.add(member.event());
            }
        }
        return events;
    }

    private void follow(Set<UUID> events) {
        // A call of theirs that ends now comes wholly before or after.
        sql.write(Erasure.LOCK, EventRows.REFS.of(events));
        List<ReadRows.Row> reads = new ArrayList<>(ReadRows.of(sql, events));
        reads.addAll(OldCalls.reads(sql, events, context.rules()));
        for (boolean grew = true; grew; ) {
            grew = false;
            for (ReadRows.Row read : reads) {
                if (tainted.containsEntry(read.event(), read.source())) {
                    read.child().ifPresent(children::add);
                    read.remembered().ifPresent(remembered::add);
                    grew |= read.isAnswer() && tainted.put(read.event(), read.reader());
                }
            }
        }
        removeAnswers(events.stream()
                .filter(event -> !tainted.get(event).equals(Set.of(Reads.ELEMENTS)))
                .toList());
    }

    /** It goes by the action's name alone, since a reroute may have given the chain to another route. */
    private void removeAnswers(List<UUID> events) {
        List<Delivery> left = events.isEmpty() ? List.of() : Corrections.lockAll(sql, events);
        while (!left.isEmpty()) {
            List<Delivery> page =
                    Deliveries.firstWithin(left, delivery -> delivery.progress().size(), context.pageBytes());
            List<Change> changes = new ArrayList<>();
            for (Delivery delivery : DeliveryRows.withProgress(sql, page)) {
                Progress rest = delivery.progress();
                for (String action : tainted.get(delivery.event())) {
                    rest = rest.withoutAnswerOf(action);
                }
                if (!rest.equals(delivery.progress())) {
                    changes.add(Change.of(delivery, takenFromOwner(delivery).with(rest)));
                }
            }
            new Ledger(sql, context.now(), UnaryOperator.identity()).apply(changes);
            left = left.subList(page.size(), left.size());
        }
    }

    /** Its owner holds the answer in memory. It waits for the end of the lease, so that it never runs twice at once. */
    private static Delivery takenFromOwner(Delivery delivery) {
        return delivery.state() == State.LEASED
                ? delivery.in(State.SCHEDULED, delivery.reason(), delivery.dueAt())
                : delivery;
    }
}
