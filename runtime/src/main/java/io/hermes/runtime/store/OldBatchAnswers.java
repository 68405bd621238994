package io.hermes.runtime.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The first release stored a batch's answer in the attempts of all its events, and did not note who they were. They are
 * known by their executor, their start and the answer. No index holds those, so all earlier events' attempts are read,
 * a page to a transaction.
 */
final class OldBatchAnswers {
    private static final Statement ANSWERS = Erasure.SQL.get("old-answers");
    private static final Statement END_OF_PAGE = Erasure.SQL.get("end-of-attempts-page");
    private static final Statement STARTED_BETWEEN = Erasure.SQL.get("attempts-started-between");
    private static final int PAGE = 10_000;
    private static final int ANSWERS_AT_ONCE = 50;
    private static final Duration CLOCKS_APART = Duration.ofMinutes(10);

    private record Call(String executor, long startedAt) {
        static Call read(ResultSet row) throws SQLException {
            return new Call(row.getString("executor"), row.getLong("started_at"));
        }
    }

    private record Answer(BatchAnswers.Member member, Call call, HashCode output, boolean blank) {
        static Answer read(ResultSet row) throws SQLException {
            byte[] output = Objects.requireNonNullElse(row.getBytes("output"), new byte[0]);
            return new Answer(
                    BatchAnswers.Member.read(row),
                    Call.read(row),
                    Hashing.sha256().hashBytes(output),
                    output.length == 0 && row.getString("message").isEmpty());
        }

        /** This one may be blank because another erasure has emptied it. */
        boolean mayBeIn(Answer other) {
            return !other.blank && (blank || output.equals(other.output));
        }
    }

    private OldBatchAnswers() {}

    /** Notes the batches that these events were in, as today's are noted. */
    static void remember(Database database, Collection<UUID> events) {
        ListMultimap<Call, Answer> own = answers(database, events);
        if (own.isEmpty()) {
            return;
        }
        Set<UUID> candidates = withCalls(database, own.keySet());
        events.forEach(candidates::remove);
        ListMultimap<Call, Answer> others = answers(database, candidates);
        database.write(sql -> {
            for (Answer answer : own.values()) {
                List<BatchAnswers.Member> members = others.get(answer.call()).stream()
                        .filter(answer::mayBeIn)
                        .map(Answer::member)
                        .collect(Collectors.toCollection(ArrayList::new));
                if (!members.isEmpty()) {
                    members.add(answer.member());
                    BatchAnswers.insert(
                            sql,
                            Refs.hash(answer.call().toString(), answer.output().toString()),
                            members);
                }
            }
            return true;
        });
    }

    private static ListMultimap<Call, Answer> answers(Database database, Collection<UUID> events) {
        List<Answer> answers = new ArrayList<>();
        for (List<UUID> page : Iterables.partition(events, ANSWERS_AT_ONCE)) {
            answers.addAll(database.write(sql -> sql.query(ANSWERS, EventRows.REFS.of(page), Answer::read)));
        }
        return Multimaps.index(answers, Answer::call);
    }

    private static Set<UUID> withCalls(Database database, Set<Call> calls) {
        var starts = calls.stream().mapToLong(Call::startedAt).summaryStatistics();
        UUID end = Refs.startOf(Instant.ofEpochMilli(starts.getMax()).plus(CLOCKS_APART));
        Set<UUID> events = new HashSet<>();
        for (UUID after = Refs.FIRST; !after.equals(end); ) {
            Params rest = Params.of("after", after).and("last", end).and("count", PAGE);
            UUID last = database.read(sql -> sql.first(END_OF_PAGE, rest, row -> EventRows.uuid(row, "event")))
                    .orElse(end);
            Params page = Params.of("after", after)
                    .and("last", last)
                    .and("earliest", starts.getMin())
                    .and("latest", starts.getMax());
            database
                    .read(sql -> sql.query(
                            STARTED_BETWEEN, page, row -> Map.entry(EventRows.uuid(row, "event"), Call.read(row))))
                    .stream()
                    .filter(attempt -> calls.contains(attempt.getValue()))
                    .forEach(attempt -> events.add(attempt.getKey()));
            after = last;
        }
        return events;
    }
}
