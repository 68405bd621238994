package io.hermes.runtime.health;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Sets;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.engine.Snapshot;
import io.hermes.runtime.deliver.Backlogs;
import io.hermes.runtime.observe.FailureRun;
import io.hermes.runtime.observe.Outcomes;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.observe.Samples;
import io.hermes.runtime.store.Groups;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes the readings that health is judged from. A chore exchanges them with the store, so that asking for the
 * judgement never waits for the database, and gives the same answer in every pod.
 */
public final class HealthMonitor {
    private static final Statement OLDEST_TRANSACTION = StoredFailureRuns.SQL.get("oldest-transaction");
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The pod that is watched. */
    public interface Pod {
        /** The runtime's name. */
        String runtime();

        Snapshot rules();

        /** Why the store is not open, if it is not. */
        Optional<Trouble> storeTrouble();

        long spooledBytes();

        List<PodTrouble> troubles();

        /** Takes the secrets out of a message. */
        String scrub(String message);
    }

    /** A collector's refusals for one reason, in all pods. The collector is empty for requests that reached none. */
    public record Refusals(String collector, String reason, long count, Instant first, Instant last) {}

    private record Figures(
            Backlogs.Count backlogs,
            Plots.LastMinute rates,
            Optional<Instant> firstDueGroup,
            @Nullable Long oldestTransactionSeconds) {}

    private final Pod pod;
    private final Database database;
    private final StoredFailureRuns store;
    private final Plots plots;
    private final Backlogs backlogs;
    private final Outcomes outcomes;
    private final Clock clock;

    // All guarded by this, which is never held while the store is asked.
    private Figures figures = new Figures(Backlogs.Count.NONE, Plots.LastMinute.NONE, Optional.empty(), null);
    private Map<FailureRun.Key, FailureRun> stored = Map.of();
    private Map<FailureRun.Key, FailureRun> starts = Map.of();
    private final Map<FailureRun.Key, FailureRun> sending = new HashMap<>();
    private Set<FailureRun.Key> told = Set.of();
    private @Nullable String failure;
    private @Nullable Stopwatch asking;

    public HealthMonitor(Pod pod, Database database, Backlogs backlogs, Outcomes outcomes, Clock clock) {
        this.pod = pod;
        this.database = database;
        this.store = new StoredFailureRuns(database);
        this.plots = new Plots(new Samples(database), clock);
        this.backlogs = backlogs;
        this.outcomes = outcomes;
        this.clock = clock;
    }

    /** The judgement now. */
    public synchronized Health health() {
        Optional<Trouble> storeTrouble = pod.storeTrouble()
                .or(() -> readFailure().map(why -> new Trouble(Trouble.DATABASE_UNREACHABLE, why)))
                .map(trouble -> new Trouble(trouble.reason(), pod.scrub(trouble.message())));
        Health health = Judge.health(readings(figures, storeTrouble, runs()));
        starts = PodView.starts(health);
        return health;
    }

    /** The latest first. */
    public synchronized List<Refusals> refusals() {
        return runs().entrySet().stream()
                .filter(run -> run.getKey().sort() == FailureRun.Sort.REFUSED)
                .map(run -> new Refusals(
                        run.getKey().name(),
                        run.getKey().reason(),
                        run.getValue().count(),
                        Instant.ofEpochMilli(run.getValue().first()),
                        Instant.ofEpochMilli(run.getValue().last())))
                .sorted(Comparator.comparing(Refusals::last)
                        .reversed()
                        .thenComparing(Refusals::collector)
                        .thenComparing(Refusals::reason))
                .toList();
    }

    /** The backlogs that the judgement goes by. */
    public synchronized Backlogs.Count backlogs() {
        return figures.backlogs();
    }

    synchronized Plots.LastMinute rates() {
        return figures.rates();
    }

    /** Tells the store what this pod has seen, and learns the rest. It is for one thread. */
    public void exchange() {
        PodView view;
        Map<FailureRun.Key, FailureRun> ownStarts;
        Plots.LastMinute rates;
        synchronized (this) {
            asking = Stopwatch.createStarted();
            outcomes.moveTo(sending);
            view = view(Map.copyOf(sending));
            ownStarts = starts;
            rates = figures.rates();
        }
        try {
            var read = new Figures(
                    backlogs.refresh(),
                    plots.lastMinute(rates),
                    Groups.firstDue(database, clock.instant()),
                    oldestTransaction());
            Map<FailureRun.Key, FailureRun> runs = store.update(
                    known -> PodView.toStore(readings(read, Optional.empty(), merged(known, view, ownStarts))));
            synchronized (this) {
                figures = read;
                stored = runs;
                sending.clear();
                told = keys(view.troubles());
                failure = null;
                asking = null;
            }
        } catch (StoreException e) {
            synchronized (this) {
                failure = e.getMessage();
            }
            throw e;
        }
    }

    private @Nullable Long oldestTransaction() {
        return database.read(sql -> sql.first(OLDEST_TRANSACTION, Params.none(), row -> row.getLong(1)))
                .orElse(null);
    }

    private Optional<String> readFailure() {
        boolean silent = asking != null && asking.elapsed().compareTo(PATIENCE) > 0;
        return Optional.ofNullable(failure != null ? failure : silent ? "no answer within 10s" : null)
                .map(why -> "The store does not answer: " + why);
    }

    private Map<FailureRun.Key, FailureRun> runs() {
        Map<FailureRun.Key, FailureRun> unsent = new HashMap<>(sending);
        outcomes.copyTo(unsent);
        return merged(stored, view(unsent), starts);
    }

    /** The store's word on when a trouble began holds over this pod's, so that all pods agree. */
    private Map<FailureRun.Key, FailureRun> merged(
            Map<FailureRun.Key, FailureRun> known, PodView view, Map<FailureRun.Key, FailureRun> ownStarts) {
        Map<FailureRun.Key, FailureRun> runs = view.addedTo(known, clock.millis());
        ownStarts.forEach(runs::putIfAbsent);
        return runs;
    }

    private PodView view(Map<FailureRun.Key, FailureRun> unsent) {
        List<PodTrouble> troubles = pod.troubles();
        return new PodView(unsent, outcomes::lastSuccess, troubles, Set.copyOf(Sets.difference(told, keys(troubles))));
    }

    private static Set<FailureRun.Key> keys(List<PodTrouble> troubles) {
        return troubles.stream().map(PodTrouble::key).collect(Collectors.toSet());
    }

    private Readings readings(Figures read, Optional<Trouble> storeTrouble, Map<FailureRun.Key, FailureRun> runs) {
        return new Readings(
                clock.instant(),
                pod.runtime(),
                pod.rules(),
                new Health.Store(
                        database.dialect().name().toLowerCase(Locale.ROOT),
                        storeTrouble.isEmpty(),
                        storeTrouble.isEmpty() ? read.oldestTransactionSeconds() : null,
                        pod.spooledBytes()),
                storeTrouble,
                read.backlogs(),
                read.rates(),
                read.firstDueGroup(),
                runs);
    }
}
