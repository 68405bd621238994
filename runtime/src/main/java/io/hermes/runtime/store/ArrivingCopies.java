package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Progress;
import io.hermes.rules.engine.State;
import io.hermes.runtime.store.sql.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps one transaction's new events from bringing back what was erased: the child of an erased event, a child
 * made from one, and an erased element in a message that was sent again. It costs a transaction without children or resent elements nothing.
 */
final class ArrivingCopies {
    private final Sql sql;
    private final Set<UUID> erasedChildren = new HashSet<>();
    private final Set<UUID> inRewrittenEnvelopes = new HashSet<>();

    ArrivingCopies(Sql sql) {
        this.sql = sql;
    }

    /** Call it once the entries have been inserted, with where each is stored. */
    void erase(List<Entry> entries, Function<Entry, Placed> placed) {
        List<StoredEvent> added = new ArrayList<>(0);
        List<Entry> children = new ArrayList<>(0);
        List<Envelopes.Resent> resent = new ArrayList<>(0);
        Set<Envelopes.Resent> erasedRepeats = Sets.newIdentityHashSet();
        for (Entry entry : entries) {
            StoredEvent stored = entry.stored();
            if (stored.parent() == null && stored.envelope() == null) {
                continue;
            }
            Placed place = placed.apply(entry);
            UUID first = place.ref();
            if (first.equals(entry.ref())) {
                added.add(stored);
                if (stored.parent() != null) {
                    children.add(entry);
                }
            } else if (stored.envelope() != null) {
                var element = new Envelopes.Resent(
                        first, stored.envelope(), entry.event().body().bytes());
                resent.add(element);
                if (place.repeat() == Placed.Repeat.ERASED) {
                    erasedRepeats.add(element);
                }
            }
        }
        eraseChildren(children);
        eraseElements(added, resent, erasedRepeats);
    }

    private void eraseChildren(List<Entry> children) {
        Map<UUID, ReadRows.Call> calls = new HashMap<>();
        children.forEach(child -> calls.put(
                child.ref(), new ReadRows.Call(requireNonNull(child.stored().parent()), child.reads())));
        erasedChildren.addAll(ReadRows.noteOrRefuse(sql, calls, (child, call) -> call.intoChild(child)));
        if (!erasedChildren.isEmpty()) {
            Erasure.eraseOwnRows(sql, erasedChildren);
            Envelopes.emptyUnused(
                    sql,
                    children.stream()
                            .flatMap(child -> Stream.ofNullable(child.stored().envelope()))
                            .collect(Collectors.toSet()));
        }
    }

    private void eraseElements(
            List<StoredEvent> added, List<Envelopes.Resent> resent, Set<Envelopes.Resent> erasedRepeats) {
        if (resent.isEmpty()) {
            return;
        }
        // A message with nothing new in it leaves no envelope.
        Set<UUID> kept = added.stream()
                .flatMap(event -> Stream.ofNullable(event.envelope()))
                .collect(Collectors.toSet());
        resent.removeIf(element -> !kept.contains(element.envelope()));
        Set<UUID> erased = Erasure.erasedAmong(sql, Set.copyOf(Lists.transform(resent, Envelopes.Resent::event)));
        Predicate<Envelopes.Resent> isErased =
                element -> erased.contains(element.event()) || erasedRepeats.contains(element);
        Map<UUID, List<byte[]>> gone = resent.stream()
                .filter(isErased)
                .collect(Collectors.groupingBy(
                        Envelopes.Resent::envelope, Collectors.mapping(Envelopes.Resent::body, Collectors.toList())));
        gone.forEach((envelope, elements) -> {
            Envelopes.takeOut(sql, envelope, elements);
            Erasure.askForRewrite(sql);
        });
        added.stream()
                .filter(event -> gone.containsKey(event.envelope()))
                .forEach(event -> inRewrittenEnvelopes.add(event.ref()));
        resent.removeIf(isErased);
        Envelopes.remember(sql, resent);
    }

    boolean isErased(UUID ref) {
        return erasedChildren.contains(ref);
    }

    /** An event whose envelope was rewritten must be read from the store, so it is not handed over. */
    UnaryOperator<Delivery> offer(UnaryOperator<Delivery> offer) {
        return delivery -> inRewrittenEnvelopes.contains(delivery.event()) ? delivery : offer.apply(delivery);
    }

    /** Adds the new deliveries to the ledger, those of erased children as cancelled. */
    Ledger.Effects open(Ledger ledger, List<Delivery> deliveries, List<Note> notes) {
        return erasedChildren.isEmpty()
                ? ledger.open(deliveries, notes)
                : ledger.open(
                        deliveries.stream().map(this::cancelledIfErased).toList(),
                        Stream.concat(
                                        notes.stream().filter(note -> !erasedChildren.contains(note.event())),
                                        deliveries.stream()
                                                .filter(delivery -> erasedChildren.contains(delivery.event()))
                                                .map(ArrivingCopies::cancellation))
                                .toList());
    }

    private static Note cancellation(Delivery delivery) {
        Attempt why = Attempt.note(
                Attempt.Outcome.CANCELLED,
                delivery.origin().at(),
                "Cancelled",
                "cancelled by an erasure" + Erasures.WHY_DERIVED);
        return new Note(delivery.event(), delivery.task(), 0, why);
    }

    private Delivery cancelledIfErased(Delivery delivery) {
        return erasedChildren.contains(delivery.event())
                ? delivery.in(State.CANCELLED, "Cancelled", delivery.origin().at())
                        .with(Progress.ALONE)
                        .withOrder(null)
                : delivery;
    }
}
