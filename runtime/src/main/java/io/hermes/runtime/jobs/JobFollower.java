package io.hermes.runtime.jobs;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.RequestOutcome;
import io.hermes.runtime.deliver.ManualChanges;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.DeliveryRows;
import io.hermes.runtime.store.Refs;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Follows the events that jobs have changed to their outcomes, and puts back what an aborted job has not sent. It needs
 * no claim, since an outcome is recorded only once, so every pod does it and none is waited for.
 */
public final class JobFollower {
    private static final Statement OPEN_RUNS = JobRows.SQL.get("open-runs");
    private static final int PAGE = 250;
    private static final Duration NAP = Duration.ofMillis(100);
    private static final Duration EAGER_FOR = Duration.ofSeconds(5);
    private static final RefRange OLDEST_FIRST = new RefRange(Refs.FIRST, Refs.LAST, false);
    private static final RefRange NEWEST_FIRST = new RefRange(Refs.FIRST, Refs.LAST, true);

    private record Open(Job job, JobRows.Run run) {}

    /** This pod's way through the waiting events of one job, and how many had been put back at its last step. */
    private record Walk(RefRange rest, boolean puttingBack, long putBack) {}

    private final Database database;
    private final ManualChanges manualChanges;
    private final JobProgress progress;
    private final Map<UUID, Walk> walks = new HashMap<>();
    private List<Open> lastSeen = List.of();
    private long movedAtNanos = System.nanoTime();

    public JobFollower(Database database, Clock clock, ManualChanges manualChanges, Supplier<Duration> retention) {
        this.database = database;
        this.manualChanges = manualChanges;
        progress = new JobProgress(clock, retention);
    }

    /** Looks at a page of each job, and tells whether to call again at once. */
    public boolean step() {
        Optional<Duration> rest = followAll();
        rest.ifPresent(Uninterruptibles::sleepUninterruptibly);
        return rest.isPresent();
    }

    /** Takes the next step of one job at once, so that an abort has taken hold by the time that it is answered. */
    public synchronized void followNow(UUID job) {
        open().stream().filter(each -> each.job().id().equals(job)).forEach(each -> follow(each.job(), each.run()));
    }

    private List<Open> open() {
        return database.read(sql -> sql.query(OPEN_RUNS, Params.none(), JobRows.Run::read).stream()
                .map(run -> new Open(JobRows.find(sql, run.job()).orElseThrow(), run))
                .toList());
    }

    /** Tells how soon to look again, unless nothing is moving. */
    private synchronized Optional<Duration> followAll() {
        List<Open> open = open();
        walks.keySet().retainAll(Lists.transform(open, each -> each.job().id()));
        if (!open.equals(lastSeen)) {
            lastSeen = open;
            movedAtNanos = System.nanoTime();
        }
        boolean hurries = false;
        for (Open each : open) {
            hurries |= follow(each.job(), each.run());
        }
        if (hurries) {
            return Optional.of(Duration.ZERO);
        }
        return open.isEmpty() || System.nanoTime() - movedAtNanos > EAGER_FOR.toNanos()
                ? Optional.empty()
                : Optional.of(NAP);
    }

    /** Tells whether its next page should not wait. */
    private boolean follow(Job job, JobRows.Run run) {
        if (job.waiting() == 0) {
            if (!job.isRunning()) {
                settle(job, List.of());
            }
            return false;
        } else if (job.kind() == Job.Kind.ERASE && job.isRunning() && run.hasSteps()) {
            return false; // Its runner sees to them.
        }
        boolean puttingBack = !job.isRunning() && job.kind() != Job.Kind.ERASE;
        long putBack = run.outcomes().getOrDefault(RequestOutcome.PUT_BACK, 0L);
        Optional<Walk> last =
                Optional.ofNullable(walks.get(job.id())).filter(walk -> walk.puttingBack() == puttingBack);
        RefRange range = last.map(Walk::rest).orElse(OLDEST_FIRST);
        List<SelectedEvent> page =
                database.read(sql -> SelectedEvent.first(sql, run.selection(), RequestOutcome.WAITING, range, PAGE));
        // Not once only calls under way are left, which may take long.
        if (puttingBack && (last.isEmpty() || last.get().putBack() != putBack)) {
            manualChanges.pauseBacklogs(page.stream()
                    .flatMap(event -> event.replaced().undo().executors())
                    .collect(Collectors.toSet()));
        }
        int settled = page.isEmpty()
                ? 0
                : job.kind() == Job.Kind.ERASE
                        ? eraseAgain(job, page)
                        : puttingBack ? putBack(job, page, range.newestFirst()) : watch(job, page);
        boolean hasMore = page.size() == PAGE;
        boolean turnsRound = puttingBack && !range.newestFirst();
        RefRange rest = hasMore ? range.beyond(page.get(PAGE - 1).ref()) : turnsRound ? NEWEST_FIRST : OLDEST_FIRST;
        walks.put(job.id(), new Walk(rest, puttingBack, putBack));
        return turnsRound || (hasMore && (puttingBack || settled > 0));
    }

    private int watch(Job job, List<SelectedEvent> page) {
        ListMultimap<UUID, Delivery> deliveries = Multimaps.index(
                database.<List<Delivery>>read(
                        sql -> DeliveryRows.ofEvents(sql, Lists.transform(page, SelectedEvent::ref))),
                Delivery::event);
        List<SelectedEvent> ended = page.stream()
                .map(event -> SelectedEvent.with(
                        event.ref(),
                        event.replaced()
                                .undo()
                                .outcome(job.scope()
                                        .own(
                                                deliveries.get(event.ref()),
                                                each -> each.task().route()))))
                .filter(event -> event.outcome() != RequestOutcome.WAITING)
                .toList();
        return ended.isEmpty() ? 0 : settle(job, ended);
    }

    /** An erased event is left waiting where a pod died before it had erased what was made from it. */
    private int eraseAgain(Job job, List<SelectedEvent> page) {
        List<UUID> refs = Lists.transform(page, SelectedEvent::ref);
        manualChanges.erase(refs, job.requestedBy());
        manualChanges.awaitLanes();
        return database.write(sql -> progress.recordErased(sql, job.id(), refs));
    }

    private int settle(Job job, List<SelectedEvent> events) {
        return database.write(sql ->
                progress.record(sql, job.id(), RequestOutcome.WAITING, events).size());
    }

    /**
     * The oldest go first, since they are the next to be sent. But one that would free its ordering key waits for the
     * way back, or the later events of that key would overtake it.
     */
    private int putBack(Job job, List<SelectedEvent> page, boolean newestFirst) {
        Map<UUID, SelectedEvent.Replaced> replaced = new LinkedHashMap<>();
        page.forEach(event -> replaced.put(event.ref(), event.replaced()));
        replaced.values().removeIf(each -> !newestFirst && each.undo().freesAKey());
        return manualChanges
                .putBack(
                        Maps.transformValues(replaced, SelectedEvent.Replaced::undo),
                        job.scope(),
                        unstarted -> new PutBackJournal(job, replaced, unstarted, progress))
                .changed();
    }
}
