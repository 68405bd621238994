package io.hermes.runtime.store;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Bystanders;
import io.hermes.rules.engine.CancelKey;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.engine.Task;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.store.EventRows.Standing;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes stored events on a person's word, while nothing else can touch their deliveries. */
public final class Corrections {
    private static final Statement LOCK_DELIVERIES = DeliveryRows.SQL.get("lock-of-events");
    private static final Statement RESTORE_FLOW =
            new Statements(Corrections.class, "corrections.sql").get("restore-flow");
    private static final Statement PAST = DeliveryRows.SQL.get("past");

    /** What one transaction did: of how many events it changed how many. */
    private record Corrected(int seen, int changed, boolean stopped, Ledger.Effects effects) {}

    /** How many of the events, from the first on, were dealt with, and how many of those were changed. The rest must come again. */
    public record Result(int processed, int changed) {}

    /** Keeps a record of what was decided, in the transaction that carries it out. */
    public interface Journal<T> {
        Journal<Boolean> NONE = new Journal<>() {
            @Override
            public Boolean entry(Subject subject, Flow flow, Decision decision) {
                return true;
            }

            @Override
            public void write(Sql sql, List<Boolean> entries, List<UUID> gone) {}
        };

        /** The subject and the flow are as they were before. */
        T entry(Subject subject, Flow flow, Decision decision);

        /** Comes last, and undoes the transaction if it throws. {@code gone} are the events that are not stored. */
        void write(Sql sql, List<T> entries, List<UUID> gone);
    }

    private final Database database;
    private final Clock clock;
    private final Handover handover;
    private final long pageBytes;
    private final Supplier<Rules> rules;

    /** A transaction ends once it holds {@code pageBytes} of chains' answers. */
    public Corrections(Database database, Clock clock, Handover handover, long pageBytes, Supplier<Rules> rules) {
        this.database = database;
        this.clock = clock;
        this.handover = handover;
        this.pageBytes = pageBytes;
        this.rules = rules;
    }

    /** Erases repeats, and leaves the events that they repeat. */
    public void eraseRepeats(List<RepeatRows.Listed> repeats) {
        if (!repeats.isEmpty()) {
            database.write(sql -> {
                Erasure.eraseRepeats(sql, repeats, context());
                return true;
            });
        }
    }

    private Erasure.Context context() {
        return new Erasure.Context(clock.millis(), pageBytes, rules);
    }

    public Result apply(List<UUID> refs, Function<Subject, Decision> decide) {
        return apply(refs, decide, Journal.NONE);
    }

    public <T> Result apply(List<UUID> refs, Function<Subject, Decision> decide, Journal<T> journal) {
        return apply(refs, NamespaceScope.ALL, decide, journal);
    }

    /** Neither the decision nor the journal's subject knows of deliveries and routes outside the scope, which stay as they are. */
    public <T> Result apply(
            List<UUID> refs, NamespaceScope scope, Function<Subject, Decision> decide, Journal<T> journal) {
        int done = 0;
        int changed = 0;
        for (boolean stopped = false; done < refs.size() && !stopped; ) {
            List<UUID> left = refs.subList(done, refs.size());
            Corrected corrected;
            try {
                corrected = database.write(sql -> apply(sql, left, scope, decide, journal));
            } catch (GroupTransaction.Overtaken decidedAgain) {
                continue;
            }
            corrected.effects().announce(handover, ref -> null);
            done += corrected.seen();
            changed += corrected.changed();
            stopped = corrected.stopped();
        }
        return new Result(done, changed);
    }

    private <T> Corrected apply(
            Sql sql, List<UUID> refs, NamespaceScope scope, Function<Subject, Decision> decide, Journal<T> journal) {
        sql.write(Retention.LOCK, Params.none());
        Map<UUID, List<Delivery>> deliveries =
                lockAll(sql, refs).stream().collect(Collectors.groupingBy(Delivery::event));
        Map<UUID, Standing> standings = EventRows.standings(sql, refs);
        var ledger = new Ledger(sql, clock.millis(), UnaryOperator.identity());
        List<Decision> decisions = new ArrayList<>();
        List<Decision> marks = new ArrayList<>();
        List<UUID> erased = new ArrayList<>();
        Map<UUID, List<CancelKey>> cancelKeys = new HashMap<>();
        List<T> entries = new ArrayList<>();
        List<UUID> gone = new ArrayList<>();
        int seen = 0;
        boolean stopped = false;
        for (long bytes = 0; seen < refs.size() && bytes < pageBytes; seen++) {
            UUID ref = refs.get(seen);
            Standing standing = standings.get(ref);
            if (standing == null) {
                gone.add(ref);
                continue;
            }
            Subject whole = subject(sql, ref, standing, deliveries.getOrDefault(ref, List.of()));
            Subject subject = whole.within(scope);
            Bystanders bystanders = Bystanders.of(whole.deliveries(), scope);
            Decision decision = bystanders.allow(decide.apply(subject));
            stopped = decision.later();
            if (stopped) {
                break;
            }
            entries.add(journal.entry(subject, standing.flow(), decision));
            if (!decision.changesAnything()) {
                continue;
            }
            decisions.add(decision);
            marks.add(bystanders.marksFor(decision));
            bytes += size(decision);
            cancelKeys.put(ref, decision.cancelKeys());
            if (decision.routing() != null) {
                Flow flow = standing.flow()
                        .withPartOf(
                                Flow.routed(
                                        standing.flow().collector(),
                                        standing.flow().type(),
                                        decision.routing().routes()),
                                scope)
                        .withCancellingOf(standing.flow());
                ledger.tally().add(standing.flow(), -1);
                ledger.tally().add(flow, 1);
                EventRows.setFlow(
                        sql,
                        ref,
                        flow,
                        Stream.concat(problemsOutside(sql, ref, scope), decision.routing().problems().stream())
                                .toList());
            }
            if (decision.erases()) {
                erased.add(ref);
            }
        }
        Ledger.Effects effects =
                ledger.correct(Stream.concat(decisions.stream(), marks.stream()).toList());
        var cancellations = new EventCancellations(sql, clock.millis());
        cancellations.restart(cancelKeys);
        cancellations.carryOut(effects);
        Erasure.erase(sql, erased, context());
        if (!ledger.changedMembers().isEmpty()) {
            var groups = new GroupTransaction(sql, clock);
            Groups.tell(sql, groups.gatherer(handover), ledger.changedMembers());
            effects.executorsWithWork().addAll(groups.effects().executorsWithWork());
        }
        journal.write(sql, entries, gone);
        return new Corrected(seen, decisions.size(), stopped, effects);
    }

    private static Stream<String> problemsOutside(Sql sql, UUID ref, NamespaceScope scope) {
        return scope.isAll()
                ? Stream.empty()
                : EventRows.read(sql, List.of(ref)).get(0).problems().stream()
                        .filter(problem -> !scope.ownsProblem(problem));
    }

    /** Gives an event the routes that it had before a reroute. It is for a {@link Journal} to call. */
    public static void restoreFlow(Sql sql, UUID ref, Flow current, Flow earlier) {
        var tally = new Tally();
        tally.add(current, -1);
        tally.add(earlier, 1);
        tally.write(sql);
        sql.write(RESTORE_FLOW, EventRows.flowOf(ref, earlier));
    }

    private static long size(Decision decision) {
        return decision.changes().stream()
                        .mapToLong(change -> change.before().progress().size() + change.size())
                        .sum()
                + decision.added().stream()
                        .mapToLong(delivery -> delivery.progress().size())
                        .sum()
                + decision.notes().stream()
                        .mapToLong(note -> note.attempt().output().length)
                        .sum();
    }

    static Subject subject(Sql sql, UUID ref, Standing standing, List<Delivery> deliveries) {
        Flow flow = standing.flow();
        return new Subject(
                ref,
                DeliveryRows.withProgress(sql, deliveries),
                standing.erased(),
                Suppliers.memoize(() -> EventRows.read(sql, List.of(ref)).get(0).event()),
                Suppliers.memoize(() -> new Subject.History(
                        flow.outcome() == Flow.Outcome.UNDECODABLE, flow.firedRoutes(), past(sql, ref))));
    }

    /** A lock that waits for a row that is being replaced finds it gone, and does not see the one that follows. */
    static List<Delivery> lockAll(Sql sql, List<UUID> refs) {
        List<Delivery> locked;
        do {
            Bundles.unpackOfEvents(sql, refs);
            locked = sql.query(LOCK_DELIVERIES, EventRows.REFS.of(refs), DeliveryRows::read);
        } while (locked.size() != DeliveryRows.ofEvents(sql, refs).size());
        return locked;
    }

    /** The engine needs to know which attempts there were, but neither how many nor when. */
    static List<Note> past(Sql sql, UUID ref) {
        return sql.query(
                PAST,
                Params.of("ref", ref),
                row -> new Note(
                        ref,
                        new Task(row.getString("route"), row.getString("action"), row.getString("executor"), false),
                        row.getInt("replay"),
                        new Attempt(
                                Attempt.Outcome.parse(row.getString("outcome")),
                                0,
                                0,
                                0,
                                row.getString("reason"),
                                row.getString("message"),
                                requireNonNullElse(row.getBytes("output"), new byte[0]))));
    }
}
