package io.hermes.runtime.store;

import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The record of the {@link Run}s that have not ended. There are no more than the executors' {@code concurrency} allows. */
public final class Runs {
    private static final Statements SQL = new Statements(Runs.class, "runs.sql");
    private static final Statement LOCK = SQL.get("lock");
    private static final Statement ALL = SQL.get("all");
    private static final Statement ONE = SQL.get("one");
    private static final Statement SPEC = SQL.get("spec");
    private static final Statement PUT = SQL.get("put");
    private static final Statement CONFIRM = SQL.get("confirm");
    private static final Statement ABANDON = SQL.get("abandon");
    private static final Statement DELETE = SQL.get("delete");
    private static final Statement DELETE_UNCHANGED = SQL.get("delete-unchanged");

    /**
     * The answer to a delivery that wants to start a run.
     *
     * @param run as it is on record, if it is
     * @param open how many runs its executor has now
     */
    public record Admitted(Run.Admission admission, Run run, int open) {}

    private final Database database;
    private final Clock clock;

    public Runs(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /**
     * Puts the run on record if it may start. Gives nothing if the delivery's lease has been lost.
     *
     * @param spec its executor's, with which any pod can look after it once the executor is edited or gone
     */
    public Optional<Admitted> admit(Delivery leased, Run run, String spec, int concurrency) {
        String executor = run.task().executor();
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            sql.write(LOCK, Params.of("executor", (long) executor.hashCode()));
            List<Run> open = sql.query(ALL, Params.none(), Runs::read);
            if (!holds(sql, leased)) {
                return Optional.empty();
            }
            Run.Admission admission = run.admission(open, concurrency);
            Run stored = open.stream()
                    .filter(other -> other.id().equals(run.id()))
                    .findFirst()
                    .orElse(run);
            int count = (int) open.stream()
                    .filter(other -> other.task().executor().equals(executor))
                    .count();
            if (admission != Run.Admission.NEW && admission != Run.Admission.IN_DOUBT) {
                return Optional.of(new Admitted(admission, stored, count));
            }
            sql.write(PUT, row(run, spec));
            return Optional.of(new Admitted(admission, run, admission == Run.Admission.NEW ? count + 1 : count));
        });
    }

    /** Notes that it has just been started. If that took so long that it was taken off the record, it comes back. */
    public void started(Run run, String spec) {
        write(PUT, row(run, spec));
    }

    /** Notes that it was seen, and in what state. */
    public void confirm(Run run) {
        write(CONFIRM, Params.of("id", run.id()).and("state", run.state()));
    }

    /**
     * Marks it to be stopped. It is false if the run has ended meanwhile, which is why its delivery has moved on, or if an
     * edit has brought its delivery back, which may already be waiting for it.
     */
    public boolean abandon(Run run) {
        return database.transaction(Database.Purpose.DELIVERY, sql -> {
            sql.write(LOCK, Params.of("executor", (long) run.task().executor().hashCode()));
            List<Delivery> pending = DeliveryRows.ofEvents(sql, List.of(run.event())).stream()
                    .filter(delivery -> delivery.state().isPending())
                    .toList();
            return DeliveryRows.withProgress(sql, pending).stream()
                            .map(Run::idOf)
                            .noneMatch(run.id()::equals)
                    && sql.first(ABANDON, Params.of("id", run.id()), row -> true)
                            .isPresent();
        });
    }

    /** Takes it off the record, unless an attempt has set out to start it, or has started it, since it was read. */
    public void forget(Run run) {
        database.transaction(Database.Purpose.DELIVERY, sql -> {
            sql.write(LOCK, Params.of("executor", (long) run.task().executor().hashCode()));
            sql.write(
                    DELETE_UNCHANGED,
                    Params.of("id", run.id()).and("started_at", run.startedAt()).and("confirmed", run.confirmed()));
            return true;
        });
    }

    /** Applies what follows from a look at the run, and with it ends a run that is over. Tells whether the fence held. */
    public boolean settle(Run run, boolean over, Change change, Reads reads, Handover handover) {
        Optional<Ledger.Effects> effects = database.transaction(Database.Purpose.DELIVERY, sql -> {
            if (!holds(sql, change.before())) {
                return Optional.empty(); // Every pod sees the end, and only one is to record it.
            }
            Ledger.Effects made = new Ledger(sql, clock.millis(), UnaryOperator.identity())
                    .apply(List.of(CallSources.rememberOfRun(sql, change, reads, run.startedAt())));
            if (over && !made.applied().isEmpty()) {
                sql.write(DELETE, Params.of("id", run.id()));
            }
            return Optional.of(made);
        });
        effects.ifPresent(made -> made.announce(handover, event -> null));
        return effects.filter(made -> !made.applied().isEmpty()).isPresent();
    }

    public List<Run> open() {
        return database.transaction(Database.Purpose.DELIVERY, sql -> sql.query(ALL, Params.none(), Runs::read));
    }

    /** The run that a pending delivery has under way. */
    public static Optional<Run> of(Sql sql, Delivery delivery) {
        return DeliveryRows.withProgress(sql, List.of(delivery)).stream()
                .findFirst()
                .flatMap(whole -> sql.first(ONE, Params.of("id", Run.idOf(whole)), Runs::read));
    }

    public Optional<String> spec(Run run) {
        return database.transaction(
                Database.Purpose.DELIVERY, sql -> sql.first(SPEC, Params.of("id", run.id()), row -> row.getString(1)));
    }

    /** The delivery with its progress read, unless it has changed. */
    public Optional<Delivery> whole(Delivery delivery) {
        return !delivery.progress().isUnread()
                ? Optional.of(delivery)
                : database.transaction(
                        Database.Purpose.DELIVERY,
                        sql -> DeliveryRows.withProgress(sql, List.of(delivery)).stream()
                                .findFirst());
    }

    private static boolean holds(Sql sql, Delivery delivery) {
        return DeliveryRows.ofEvents(sql, List.of(delivery.event())).stream()
                .anyMatch(stored -> stored.fence() == delivery.fence());
    }

    private void write(Statement statement, Params params) {
        database.transaction(Database.Purpose.DELIVERY, sql -> {
            sql.write(statement, params);
            return true;
        });
    }

    private static Params row(Run run, String spec) {
        return Params.of("id", run.id())
                .and("event", run.event())
                .and("route", run.task().route())
                .and("action", run.task().action())
                .and("executor", run.task().executor())
                .and("line", run.queue())
                .and("kind", run.target().kind())
                .and("name", run.target().name())
                .and("address", run.target().address())
                .and("started_at", run.startedAt())
                .and("deadline", run.deadline())
                .and("confirmed", run.confirmed())
                .and("stopping", run.stopping())
                .and("state", run.state())
                .and("spec", spec);
    }

    private static Run read(ResultSet row) throws SQLException {
        return new Run(
                row.getString("id"),
                EventRows.uuid(row, "event"),
                new Task(row.getString("route"), row.getString("action"), row.getString("executor"), false),
                DeliveryRows.optionalLong(row, "line"),
                new Run.Target(row.getString("kind"), row.getString("name"), row.getString("address")),
                row.getLong("started_at"),
                row.getLong("deadline"),
                row.getBoolean("confirmed"),
                row.getBoolean("stopping"),
                row.getString("state"));
    }
}
