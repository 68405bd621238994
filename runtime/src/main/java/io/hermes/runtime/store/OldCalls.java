package io.hermes.runtime.store;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The first release did not note what its calls read, so today's rules tell what they may have. */
final class OldCalls {
    private static final Statement CALLS = Erasure.SQL.get("old-calls");
    private static final Statement CHILDREN = Erasure.SQL.get("old-children");

    /** An emitted event's collector is the executor that emitted it. */
    private record Emitter(UUID event, String executor) {}

    private OldCalls() {}

    static List<ReadRows.Row> reads(Sql sql, Collection<UUID> events, Supplier<Rules> rules) {
        SetMultimap<UUID, Task> calls = HashMultimap.create();
        sql.query(
                        CALLS,
                        EventRows.REFS.of(events),
                        row -> Map.entry(
                                EventRows.uuid(row, "event"),
                                new Task(
                                        row.getString("route"),
                                        row.getString("action"),
                                        row.getString("executor"),
                                        false)))
                .forEach(call -> calls.put(call.getKey(), call.getValue()));
        SetMultimap<Emitter, UUID> children = HashMultimap.create();
        sql.query(
                        CHILDREN,
                        EventRows.REFS.of(calls.keySet()),
                        row -> Map.entry(
                                new Emitter(EventRows.uuid(row, "parent"), row.getString("collector")),
                                EventRows.uuid(row, "ref")))
                .forEach(child -> children.put(child.getKey(), child.getValue()));
        List<ReadRows.Row> reads = new ArrayList<>();
        EventRows.standings(sql, calls.keySet()).forEach((event, standing) -> {
            for (Task task : calls.get(event)) {
                for (String source : sources(task, calls.get(event))) {
                    if (Reads.mayHaveRead(rules.get(), standing.flow().collector(), task, source)) {
                        reads.add(new ReadRows.Row(event, source, task.action()));
                        children.get(new Emitter(event, task.executor()))
                                .forEach(child -> reads.add(ReadRows.Row.ofChild(event, source, child)));
                    }
                }
            }
        });
        return reads;
    }

    private static List<String> sources(Task task, Set<Task> all) {
        Stream<String> others = all.stream()
                .filter(other ->
                        other.route().equals(task.route()) && !other.action().equals(task.action()))
                .map(Task::action);
        return Stream.concat(Stream.of(Reads.ELEMENTS), others).toList();
    }
}
