package io.hermes.connectors.sql;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.report.Trouble;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqlBatchTest {
    private static final TestDatabase DATABASE = TestDatabase.create();
    private static final String INSERT = "INSERT INTO t (n) VALUES (:n)";
    private static final String WAITING =
            "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()";

    @AutoClose
    private final Rig rig = new Rig();

    @BeforeEach
    void createTheTable() throws SQLException {
        DATABASE.run("DROP TABLE IF EXISTS t; CREATE TABLE t (id serial, n int UNIQUE CHECK (n >= 0))");
    }

    private Executor executor(String statement) {
        return rig.executor("{" + DATABASE.sql(statement) + "}");
    }

    private List<Call> calls(int... values) {
        return IntStream.of(values)
                .mapToObj(n -> call(n, Duration.ofSeconds(30), null))
                .toList();
    }

    private Call call(int n, Duration timeout, Call.@Nullable Turn turn) {
        Call c = rig.call("{\"n\":" + n + "}", "n", "${payload.n}");
        return new Call(
                c.ref(),
                c.event(),
                c.scope(),
                c.route(),
                c.action(),
                1,
                c.idempotencyKey(),
                timeout,
                c.body(),
                c.text(),
                c.params(),
                c.headers(),
                c.answerRoom(),
                c.json(),
                c.reads(),
                c.withoutCredentials(),
                turn);
    }

    private static List<String> verdicts(Executor executor, List<Call> calls) {
        return Rig.run(executor, calls).stream().map(Rig::verdict).toList();
    }

    private static List<String> stored() throws SQLException {
        return DATABASE.run("SELECT n FROM t ORDER BY id");
    }

    /** Holds up whoever inserts this value, until it is closed. */
    private static Connection holding(int n) throws SQLException {
        Connection other = DATABASE.connect();
        other.setAutoCommit(false);
        other.createStatement().execute("INSERT INTO t (n) VALUES (" + n + ")");
        return other;
    }

    @Test
    void aBatchIsOneTransactionInOrderAndEachCallGetsItsOwnRows() throws SQLException {
        List<Outcome> outcomes = Rig.run(
                executor(INSERT + " RETURNING n"),
                calls(IntStream.range(0, 2000).toArray()));

        assertThat(outcomes)
                .map(outcome -> new String(outcome.output(), UTF_8))
                .isEqualTo(IntStream.range(0, 2000)
                        .mapToObj(n -> "[{\"n\":" + n + "}]")
                        .toList());
        assertThat(DATABASE.run("SELECT count(DISTINCT xmin::text) FROM t WHERE id = n + 1"))
                .containsExactly("1");
    }

    @Test
    void aBadRowFailsAloneWithTheServersMessage() throws SQLException {
        List<Outcome> outcomes = Rig.run(executor(INSERT), calls(1, 2, -3, 4, 2, 6));

        assertThat(outcomes)
                .map(Rig::verdict)
                .containsExactly(
                        "SUCCEEDED",
                        "SUCCEEDED",
                        "FAILED ConstraintViolated",
                        "SUCCEEDED",
                        "FAILED ConstraintViolated",
                        "SUCCEEDED");
        assertThat(outcomes.get(0).output()).asString(UTF_8).isEqualTo("{\"rowCount\":1}");
        assertThat(outcomes.get(4).message())
                .startsWith("the database answered 23505: duplicate key")
                .contains("(n)=(2)");
        assertThat(stored()).containsExactly("1", "2", "4", "6");
    }

    @Test
    void soDoesOneThatOnlyTheCommitRefuses() throws SQLException {
        DATABASE.run("ALTER TABLE t DROP CONSTRAINT t_n_key, ADD UNIQUE (n) DEFERRABLE INITIALLY DEFERRED");

        assertThat(verdicts(executor(INSERT), calls(1, 1, 2)))
                .containsExactly("SUCCEEDED", "FAILED ConstraintViolated", "SUCCEEDED");
    }

    @Test
    void aRowThatWillBeRetriedHoldsBackItsKeyAndADeadOneOnlyWhereItMust() throws SQLException {
        DATABASE.run("""
                CREATE OR REPLACE FUNCTION put(n int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN
                  IF n = 0 THEN RAISE serialization_failure; END IF;
                  INSERT INTO t (n) VALUES (n); RETURN n;
                END $$""");
        Duration time = Duration.ofSeconds(30);
        var retried = new Call.Turn(1, false);
        var passing = new Call.Turn(2, false);
        var blocking = new Call.Turn(3, true);
        List<Call> calls = List.of(
                call(0, time, retried),
                call(-1, time, passing),
                call(-2, time, blocking),
                call(1, time, retried),
                call(2, time, passing),
                call(3, time, blocking));

        assertThat(verdicts(executor("SELECT put(:n)"), calls))
                .containsExactly(
                        "RETRY SerializationFailure",
                        "FAILED ConstraintViolated",
                        "FAILED ConstraintViolated",
                        "RETRY HeldBack",
                        "SUCCEEDED",
                        "RETRY HeldBack");
        assertThat(stored()).containsExactly("2");
    }

    @Test
    void aDeadlockIsRetried() throws Exception {
        try (Connection other = holding(2)) {
            other.createStatement().execute("SET deadlock_timeout = '1min'");
            var outcomes = executor("INSERT INTO t (n) VALUES (:n), (2)").execute(calls(1));
            eventually().until(() -> !DATABASE.run(WAITING).isEmpty());
            other.createStatement().execute("INSERT INTO t (n) VALUES (1)");

            assertThat(outcomes.get()).map(Rig::verdict).containsExactly("RETRY Deadlock");
        }
    }

    @Test
    void aRowThatWaitsTooLongIsCancelledAndThoseBeforeItStay() throws SQLException {
        Executor executor = executor(INSERT);
        Rig.run(executor, calls(0));
        try (Connection other = holding(2)) {
            List<String> verdicts = verdicts(
                    executor,
                    IntStream.of(1, 2, 3)
                            .mapToObj(n -> call(n, Duration.ofSeconds(3), null))
                            .toList());

            assertThat(verdicts.get(0)).isEqualTo("SUCCEEDED");
            assertThat(verdicts.get(2)).isEqualTo("RETRY HeldBack");
            assertThat(verdicts(executor, List.of(call(2, Duration.ofSeconds(1), null))))
                    .containsExactly("RETRY StatementTimeout");
            assertThat(DATABASE.run(WAITING)).isEmpty();
        }
        assertThat(stored()).containsExactly("0", "1");
    }

    @Test
    void anAttemptThatIsCancelledStopsItsStatement() throws SQLException {
        try (Connection other = holding(1)) {
            var outcomes = executor(INSERT).execute(List.of(call(1, Duration.ofHours(1), null)));
            eventually().until(() -> !DATABASE.run(WAITING).isEmpty());

            outcomes.cancel(true);

            eventually().until(() -> DATABASE.run(WAITING).isEmpty());
        }
        assertThat(stored()).isEmpty();
    }

    @Test
    void aResultPastTheLimitsIsRolledBackAlone() throws SQLException {
        String stores = "WITH put AS (" + INSERT + ") ";

        assertThat(verdicts(executor(stores + "SELECT FROM generate_series(1, :n)"), calls(1, 10_000, 10_001, 2)))
                .containsExactly("SUCCEEDED", "SUCCEEDED", "FAILED ResultTooLarge", "SUCCEEDED");
        assertThat(verdicts(executor(stores + "SELECT repeat('x', :n)"), calls(3, 5_000_000, 4)))
                .containsExactly("SUCCEEDED", "FAILED ResultTooLarge", "SUCCEEDED");
        assertThat(stored()).containsExactly("1", "10000", "2", "3", "4");
    }

    @Test
    void aMissingTableIsNamedWhileIdleAndAChangedOneIsFollowed() throws SQLException {
        Executor executor = executor("INSERT INTO later VALUES (:n)");

        assertThat(eventually().until(executor::trouble, Optional::isPresent))
                .map(Trouble::message)
                .get()
                .asString()
                .contains("\"later\" does not exist");
        assertThat(verdicts(executor, calls(1, 2))).containsOnly("RETRY StatementInvalid");
        DATABASE.run("CREATE TABLE later (n smallint)");
        assertThat(verdicts(executor, calls(1, 2))).containsOnly("SUCCEEDED");
        DATABASE.run("ALTER TABLE later ALTER n TYPE int");
        assertThat(verdicts(executor, calls(100_000, 3))).containsOnly("SUCCEEDED");
        DATABASE.run("TRUNCATE later; ALTER TABLE later ALTER n TYPE real");
        Rig.run(executor, calls(1, 2));
        DATABASE.run("ALTER TABLE later ALTER n TYPE numeric");
        Rig.run(executor, calls(123_456_789, 3));
        assertThat(DATABASE.run("SELECT n FROM later")).containsExactly("1", "2", "123456789", "3");
    }

    @Test
    void aConnectionThatWasClosedWhileIdleCostsNoAttempt() throws SQLException {
        Executor executor = executor(INSERT);
        Rig.run(executor, calls(1));
        eventually()
                .until(() -> DATABASE.run(
                                "SELECT 1 FROM pg_stat_activity WHERE application_name = 'hermes-sql' AND datname = current_database() AND state <> 'idle'")
                        .isEmpty());
        DATABASE.run(
                "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = 'hermes-sql' AND datname = current_database()");

        assertThat(verdicts(executor, calls(2))).containsExactly("SUCCEEDED");
    }
}
