package io.hermes.bench;

import io.hermes.bench.driver.Driver;
import io.hermes.bench.driver.Ledger;
import io.hermes.bench.driver.Load;
import io.hermes.bench.gateway.Gateway;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Signed webhooks through one gateway to an HTTP target. */
final class WebhookTrial implements Trial {
    // Longer than the first two retry delays, so that a retried event is not taken for lost.
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    private static final Duration SETTLING = Duration.ofSeconds(1);

    // Another load takes other paths, which the gateway's compiler has yet to see.
    private static final Duration SETTLING_AT_A_RATE = Duration.ofSeconds(4);

    private final Job job;
    private final Server.Database database;
    private final Path folder;
    private final Ledger ledger;
    private Ledger.Counts reported;

    WebhookTrial(Job job, Server.Database database, Path folder) {
        this.job = job;
        this.database = database;
        this.folder = folder;
        this.ledger = new Ledger(job.actions());
        this.reported = ledger.counts();
    }

    @Override
    public Map<Integer, Result> run() throws IOException, InterruptedException, SQLException {
        try (Driver driver = new Driver(job, "/hooks/orders", ledger);
                OtherTeam other = new OtherTeam(job);
                Gateway gateway = Gateway.start(job, database.url(), driver.targetUrl(), other.manifests(), folder)) {
            double idleMegabytes = Usage.peakMegabytes(gateway.processes());
            driver.connect(gateway.ports());
            other.flood(gateway.ports());
            prepare(driver, gateway);
            database.resetStatements();
            Map<Integer, Result> results = new LinkedHashMap<>();
            for (int rate : job.rates()) {
                Result result = rate == 0 && job.waiting() > 0
                        ? leaveWaiting(driver, gateway)
                        : measure(driver, gateway, other, rate);
                results.put(rate, result.with(Figure.IDLE_MEMORY, idleMegabytes));
            }
            return results;
        }
    }

    private Result measure(Driver driver, Gateway gateway, OtherTeam other, int rate)
            throws IOException, InterruptedException, SQLException {
        boolean cold = job.warmUp() == 0;
        if (rate > 0 && !cold) {
            // Or the kernel writes out the pages of the heavier load before, and holds up commits for 100 ms.
            new ProcessBuilder("sync").start().waitFor();
        }
        driver.answers().start();
        if (job.backlog() == 0) {
            driver.apply(new Load(rate, Long.MAX_VALUE, false));
            Thread.sleep(cold ? 0 : (rate > 0 ? SETTLING_AT_A_RATE : SETTLING).toMillis());
        }
        if (job.awaySeconds() > 0) {
            takeTargetAway(driver);
        }
        var costs = new Costs(database, Map.of(Figure.GATEWAY_CPU, gateway.processes()));
        long start = System.nanoTime();
        Ledger.Counts from = ledger.counts();
        other.startCounting();
        if (job.backlog() > 0) {
            awaitDeliveries();
        } else {
            ledger.startTiming();
            if (!cold) {
                driver.answers().start();
            }
            driver.gaps().start();
            Thread.sleep(job.seconds() * 1000L);
            ledger.stopTiming();
            driver.answers().stop();
            driver.gaps().stop();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        Ledger.Counts to = ledger.counts();
        double delivered = (double) (to.delivered() - from.delivered());
        Result result = other.addTo(costs.each(delivered), seconds);
        pause(driver);
        driver.check();
        return withFaults(result)
                .with(Figure.DELIVERED, delivered / seconds)
                .with(Figure.ACCEPTED, (to.accepted() - from.accepted()) / seconds)
                .with(Figure.MEDIAN, ledger.latencyMillis(50))
                .with(Figure.P99, ledger.latencyMillis(99))
                .with(Figure.ANSWER_MEDIAN, driver.answers().millis(50))
                .with(Figure.ANSWER_P99, driver.answers().millis(99))
                .with(Figure.GAP, driver.gaps().millis(50))
                .with(Figure.ROUND_TRIP, job.databaseMillis() > 0 ? database.roundTripMillis() : Double.NaN)
                .with(Figure.DATABASE_SIZE, (double) database.megabytes())
                .with(Figure.PEAK_MEMORY, Usage.peakMegabytes(gateway.processes()));
    }

    /** Each event opens a group that stays open, or starts a timeout that does not end. A tenth as many come first, to warm up. */
    private Result leaveWaiting(Driver driver, Gateway gateway) throws IOException, InterruptedException, SQLException {
        fill(driver, job.waiting() / 10, true);
        double heap = Usage.liveHeapMegabytes(gateway.processes());
        var costs = new Costs(database, Map.of(Figure.GATEWAY_CPU, gateway.processes()));
        long start = System.nanoTime();
        fill(driver, job.waiting(), true);
        double seconds = (System.nanoTime() - start) / 1e9;
        return withFaults(costs.each(job.waiting()))
                .with(Figure.ACCEPTED, job.waiting() / seconds)
                .with(Figure.HEAP_GROWTH, Usage.liveHeapMegabytes(gateway.processes()) - heap);
    }

    /** Returns when the first delivery arrives again: the wait for the next probe is a setting, not a rate. */
    private void takeTargetAway(Driver driver) throws InterruptedException {
        driver.targetAway(true);
        Thread.sleep(job.awaySeconds() * 1000L);
        long before = ledger.counts().delivered();
        driver.targetAway(false);
        await(counts -> counts.delivered() > before);
    }

    /** Adds all that went wrong since the last result, also outside the measured time. */
    private Result withFaults(Result result) {
        Ledger.Counts before = reported;
        reported = ledger.counts();
        return result.with(Figure.LOST, (double) (reported.undelivered() - before.undelivered()))
                .with(Figure.REPEATED, (double) (reported.repeated() - before.repeated()))
                .with(Figure.REFUSED, (double) (reported.refused() - before.refused()));
    }

    private void pause(Driver driver) throws InterruptedException {
        driver.apply(Load.NONE);
        awaitDeliveries();
    }

    /** Does all that comes before the measurements. */
    private void prepare(Driver driver, Gateway gateway) throws IOException, InterruptedException, SQLException {
        if (job.openTransaction()) {
            database.holdTransaction();
        }
        fill(driver, job.hanging(), true);
        if (job.stored() > 0) {
            long start = System.nanoTime();
            fill(driver, job.stored(), false);
            awaitDeliveries();
            // The oldest events are now due, and more fall due as fast as they came.
            gateway.retain(Duration.ofNanos(System.nanoTime() - start));
        }
        if (job.backlog() > 0) {
            fill(driver, job.backlog(), false);
            gateway.resume();
            await(counts -> counts.delivered() > 0);
        } else if (job.warmUp() > 0) {
            driver.apply(new Load(0, Long.MAX_VALUE, false));
            Thread.sleep(job.warmUp() * 1000L);
            pause(driver);
        }
        if (job.awaySeconds() > 0) {
            // The last outcomes are still being stored, and the statistics must show that nothing waits.
            Thread.sleep(SETTLING.toMillis());
            database.vacuumAnalyze();
        }
    }

    private void fill(Driver driver, int events, boolean hanging) throws InterruptedException {
        long total = ledger.counts().sent() + events;
        driver.apply(new Load(0, total, hanging));
        await(counts -> counts.accepted() + counts.refused() >= total);
    }

    private void awaitDeliveries() throws InterruptedException {
        await(counts -> counts.undelivered() == 0 && counts.accepted() + counts.refused() >= counts.sent());
    }

    /** Waits for a condition, or until nothing has moved for too long. */
    private void await(Predicate<Ledger.Counts> condition) throws InterruptedException {
        Ledger.Counts last = ledger.counts();
        long moved = System.nanoTime();
        while (!condition.test(last) && System.nanoTime() - moved < PATIENCE.toNanos()) {
            Thread.sleep(10);
            Ledger.Counts now = ledger.counts();
            moved = now.equals(last) ? moved : System.nanoTime();
            last = now;
        }
    }
}
