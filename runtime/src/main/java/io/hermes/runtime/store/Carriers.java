package io.hermes.runtime.store;

import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import io.hermes.runtime.store.sql.Sql;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the events that carried another's content into a batch, whose answer a kept event may still hold. An erasure
 * reaches that answer only through them, so retention must spare them.
 */
final class Carriers {
    private record Answer(UUID event, String action) {}

    private final Sql sql;
    // Answers and batches' ids, each with an edge to those that may hold its content.
    private final MutableGraph<Object> flow =
            GraphBuilder.directed().allowsSelfLoops(true).build();

    private Carriers(Sql sql) {
        this.sql = sql;
    }

    static Set<UUID> among(Sql sql, Collection<UUID> events, Predicate<UUID> isKept) {
        Set<Answer> borrowing = ReadRows.of(sql, events).stream()
                .filter(ReadRows.Row::isAnswer)
                .map(read -> new Answer(read.event(), read.reader()))
                .collect(Collectors.toSet());
        var carriers = new Carriers(sql);
        Set<Answer> reached = carriers.follow(borrowing);
        Set<UUID> kept = Set.copyOf(Sets.filter(events(reached), isKept::test));
        List<Answer> held =
                reached.stream().filter(each -> kept.contains(each.event())).toList();
        Set<Object> leadingThere =
                Sets.newHashSet(Traverser.forGraph(carriers.flow::predecessors).breadthFirst(held));
        return events(Sets.intersection(borrowing, leadingThere));
    }

    /** Gives every answer that may hold what these do, themselves included. */
    private Set<Answer> follow(Set<Answer> start) {
        start.forEach(flow::addNode);
        Set<Answer> reached = new HashSet<>(start);
        for (Set<Answer> next = start; !next.isEmpty(); reached.addAll(next)) {
            next = Set.copyOf(Sets.difference(Sets.union(sharing(next), reading(next)), reached));
        }
        return reached;
    }

    private Set<Answer> sharing(Set<Answer> answers) {
        Set<Long> batches = new HashSet<>();
        for (BatchAnswers.Seat seat : BatchAnswers.seatsOf(sql, events(answers))) {
            if (answers.contains(answer(seat))) {
                flow.putEdge(answer(seat), seat.batch());
                batches.add(seat.batch());
            }
        }
        Set<Answer> shared = new HashSet<>();
        for (BatchAnswers.Seat seat : BatchAnswers.seatsIn(sql, batches)) {
            flow.putEdge(seat.batch(), answer(seat));
            shared.add(answer(seat));
        }
        return shared;
    }

    private Set<Answer> reading(Set<Answer> answers) {
        Set<Answer> readers = new HashSet<>();
        for (ReadRows.Row read : ReadRows.of(sql, events(answers))) {
            var source = new Answer(read.event(), read.source());
            if (read.isAnswer() && answers.contains(source)) {
                var reader = new Answer(read.event(), read.reader());
                flow.putEdge(source, reader);
                readers.add(reader);
            }
        }
        return readers;
    }

    private static Answer answer(BatchAnswers.Seat seat) {
        return new Answer(seat.event(), seat.action());
    }

    private static Set<UUID> events(Set<Answer> answers) {
        return answers.stream().map(Answer::event).collect(Collectors.toSet());
    }
}
