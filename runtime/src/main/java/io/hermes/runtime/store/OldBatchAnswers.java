package io.hermes.runtime.store;

import io.hermes.rules.engine.Attempt;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The first release stored a batch's answer in the attempts of all its events, and did not note who they were. They are
 * known by their executor and their start. No index holds those, so they are looked for among the events that arrived
 * around the same time.
 */
final class OldBatchAnswers {
    private static final Statement ANSWERS = Erasure.SQL.get("old-answers");
    private static final Statement AROUND = Erasure.SQL.get("attempts-around");
    private static final Statement ERASE = Erasure.SQL.get("erase-answers");
    private static final int ATTEMPTS_EACH_WAY = 10_000;

    private record Call(String executor, long startedAt) {
        static Call read(ResultSet row) throws SQLException {
            return new Call(row.getString("executor"), row.getLong("started_at"));
        }
    }

    private record Row(BatchAnswers.Member member, long fence, Call call) {}

    private static final Columns<Row> KEY =
            new Columns<Row>().uuid("event", row -> row.member().event()).number("fence", Row::fence);

    private OldBatchAnswers() {}

    /** Empties the attempts that shared a call with these events, and tells whose they were. */
    static List<BatchAnswers.Member> erase(Sql sql, Collection<UUID> events) {
        List<Map.Entry<UUID, Call>> answers = sql.query(
                ANSWERS, EventRows.REFS.of(events), row -> Map.entry(EventRows.uuid(row, "event"), Call.read(row)));
        Set<Call> calls = answers.stream().map(Map.Entry::getValue).collect(Collectors.toSet());
        Collection<List<UUID>> bySecond = answers.stream()
                .map(Map.Entry::getKey)
                .collect(Collectors.groupingBy(ref -> Refs.timeOf(ref).getEpochSecond()))
                .values();
        Set<Row> shared = new HashSet<>();
        for (List<UUID> together : bySecond) {
            Params range = Params.of("first", Collections.min(together))
                    .and("last", Collections.max(together))
                    .and("count", ATTEMPTS_EACH_WAY);
            sql
                    .query(
                            AROUND,
                            range,
                            row -> new Row(BatchAnswers.Member.read(row), row.getLong("fence"), Call.read(row)))
                    .stream()
                    .filter(row -> calls.contains(row.call()))
                    .forEach(shared::add);
        }
        sql.write(ERASE, KEY.of(shared).and("not_whole", Attempt.ANSWER_NOT_WHOLE));
        return shared.stream().map(Row::member).toList();
    }
}
