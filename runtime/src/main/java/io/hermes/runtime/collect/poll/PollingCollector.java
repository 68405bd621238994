package io.hermes.runtime.collect.poll;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.intake.LimitReachedException;
import io.hermes.runtime.intake.StoreUnavailableException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls a source on a thread of its own, stores each batch, and only then acknowledges it. */
public final class PollingCollector implements Collector {
    private static final Logger LOG = LoggerFactory.getLogger(PollingCollector.class);
    private static final Duration FIRST_BACK_OFF = Duration.ofMillis(100);
    private static final Duration LAST_BACK_OFF = Duration.ofSeconds(3);
    private static final Duration CHECK_WHEN_IDLE = Duration.ofSeconds(2);
    private static final Duration CHECK_WHEN_BUSY = Duration.ofSeconds(10);
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(2);

    private final String name;
    private final Source source;
    private final Intake intake;
    private final LossReporter losses;
    private final Thread thread;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile Optional<Trouble> trouble = Optional.empty();
    private Duration backOff = FIRST_BACK_OFF;

    public PollingCollector(String name, Source source, Intake intake, Clock clock) {
        this.name = name;
        this.source = source;
        this.intake = intake;
        losses = new LossReporter(name, intake, clock);
        thread = Threads.named("collect-" + name).newThread(this::run);
    }

    @Override
    public void start() {
        thread.start();
    }

    private void run() {
        while (isOpen()) {
            try (Feed feed = source.open()) {
                drain(feed);
            } catch (StoreUnavailableException e) {
                backOff(cannotStore(e));
            } catch (Exception e) {
                backOff(source.explain(e));
            } catch (LinkageError e) {
                // A native codec that cannot load must not end the thread unseen.
                backOff(new Trouble("ClientFailed", "The client library cannot run here: " + e));
            }
        }
        source.shutDown();
        try {
            losses.storeAll();
        } catch (RuntimeException e) {
            LOG.atWarn().addKeyValue("collector", name).log("An alert about lost messages could not be stored.");
        }
    }

    private void drain(Feed feed) throws Exception {
        long checkedAt = System.nanoTime() - CHECK_WHEN_BUSY.toNanos();
        while (isOpen()) {
            Batch batch = feed.poll();
            losses.add(batch.losses());
            if (!storeAlerts()) {
                return;
            }
            if (!batch.isEmpty()) {
                if (!store(batch)) {
                    return;
                }
                feed.acknowledge();
            }
            Duration interval = batch.isEmpty() || trouble.isPresent() ? CHECK_WHEN_IDLE : CHECK_WHEN_BUSY;
            if (isOpen() && System.nanoTime() - checkedAt >= interval.toNanos()) {
                report(feed.check().or(losses::trouble));
                checkedAt = System.nanoTime();
                backOff = FIRST_BACK_OFF;
            }
            pause(batch.pause());
        }
    }

    /** A loss is stored before the source is told to go past it, which leaves no trace of it there. */
    private boolean storeAlerts() {
        do {
            try {
                losses.storeDue();
                return true;
            } catch (RuntimeException e) {
                backOff(cannotStore(e));
            }
        } while (isOpen());
        return false;
    }

    /** Tries until the batch is stored, or gives up because the collector is closed. */
    private boolean store(Batch batch) {
        List<Message> rest = batch.messages();
        int atOnce = rest.size();
        do {
            List<Message> part = rest.subList(0, Math.min(atOnce, rest.size()));
            List<Cursor> cursors = part.size() == rest.size() ? batch.cursors() : List.of();
            try {
                var unused = intake.accept(name, part, cursors).join();
                rest = rest.subList(part.size(), rest.size());
                if (rest.isEmpty()) {
                    return true;
                }
            } catch (RuntimeException e) {
                LimitReachedException reached = LimitReachedException.in(e).orElse(null);
                if (reached != null) {
                    waitOut(reached);
                } else {
                    // A batch that split multiplies may never commit in time as a whole.
                    atOnce = Math.max(1, atOnce / 2);
                    backOff(cannotStore(e));
                }
            }
        } while (isOpen());
        return false;
    }

    // Reading at the allowed rate is no trouble: nobody is refused, and the events flow.
    private void waitOut(LimitReachedException reached) {
        if (reached.limit() == LimitReachedException.Limit.BACKLOG) {
            report(Optional.of(new Trouble("BacklogFull", reached.getMessage() + " New events wait at their source.")));
        }
        pause(Comparators.min(reached.retryAfter(), LAST_BACK_OFF));
    }

    private static Trouble cannotStore(RuntimeException failure) {
        return new Trouble(
                "StoreUnavailable",
                "Events cannot be stored, so they wait at their source: "
                        + Throwables.getRootCause(failure).getMessage());
    }

    private void backOff(Trouble cause) {
        report(Optional.of(cause));
        pause(backOff);
        backOff = Comparators.min(backOff.multipliedBy(2), LAST_BACK_OFF);
    }

    private void report(Optional<Trouble> found) {
        if (isOpen() && !found.map(Trouble::reason).equals(trouble.map(Trouble::reason))) {
            found.ifPresentOrElse(
                    cause -> LOG.atWarn()
                            .addKeyValue("collector", name)
                            .addKeyValue("reason", cause.reason())
                            .log("{}", cause.message()),
                    () -> LOG.atInfo().addKeyValue("collector", name).log("The collector has recovered."));
        }
        trouble = found;
    }

    private void pause(Duration time) {
        var unused = Uninterruptibles.awaitUninterruptibly(closed, time);
    }

    private boolean isOpen() {
        return closed.getCount() > 0;
    }

    @Override
    public Optional<Trouble> trouble() {
        return trouble;
    }

    /** Lets the batch in hand finish. A thread that a silent broker holds up ends later, by itself. */
    @Override
    public void close() {
        closed.countDown();
        Uninterruptibles.joinUninterruptibly(thread, TIME_TO_FINISH);
    }
}
