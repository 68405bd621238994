package io.hermes.runtime.intake;

import com.google.common.base.Stopwatch;
import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.store.DatabaseClock;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.sql.StoreException;
import io.hermes.spool.Spool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts events on disk while the database is slow or away, and into the database afterwards. */
public final class Spooling implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Spooling.class);
    private static final long LARGEST_SPOOL = 4L << 30;
    private static final int RECORDS_A_COMMIT = 200;
    private static final Duration COMMIT_WITHIN = Duration.ofSeconds(1);
    private static final Duration SYNC_WITHIN = Duration.ofMillis(800);
    private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(20);
    private static final Duration LAST_DRAIN_WITHIN = Duration.ofSeconds(2);

    private final Spool spool;
    private final SpooledKeys keys;
    private final GroupCommit commits;
    private final Alerts alerts;
    private final DatabaseClock clock;
    private final BooleanSupplier storeRefuses;
    // After one late commit, further senders do not wait a second each. The drain finds out when to stop.
    private volatile boolean bypassing;
    private volatile boolean draining;

    /** While the store refuses this runtime, nothing is spooled: it would have nowhere to go. */
    public Spooling(Path folder, GroupCommit commits, Alerts alerts, DatabaseClock clock, BooleanSupplier storeRefuses)
            throws IOException {
        this.spool = Spool.open(folder, LARGEST_SPOOL);
        this.keys = new SpooledKeys(spool.size() > 0);
        this.commits = commits;
        this.alerts = alerts;
        this.clock = clock;
        this.storeRefuses = storeRefuses;
    }

    /** Gives nothing when the entries went to the spool. */
    CompletableFuture<Optional<List<GroupCommit.Stored>>> submit(List<Entry> entries) {
        if (keys.any() && haveKeys(entries)) {
            return keys.turn().thenCompose(now -> submit(entries, keys.any()));
        }
        return submit(entries, false);
    }

    private static boolean haveKeys(List<Entry> entries) {
        return entries.stream().flatMap(entry -> entry.deliveries().stream()).anyMatch(Delivery::isOrderedForBroker);
    }

    private CompletableFuture<Optional<List<GroupCommit.Stored>>> submit(List<Entry> entries, boolean behindSpooled) {
        Long guess = clock.guess();
        if (bypassing || behindSpooled || guess != null) {
            return append(entries, guess);
        }
        return commits.submit(entries, List.of(), COMMIT_WITHIN)
                .thenApply(Optional::of)
                .exceptionallyCompose(late -> {
                    bypassing = true;
                    return append(entries, null);
                });
    }

    private CompletableFuture<Optional<List<GroupCommit.Stored>>> append(
            List<Entry> entries, @Nullable Long clockGuess) {
        return haveKeys(entries) ? keys.append(() -> write(entries, clockGuess)) : write(entries, clockGuess);
    }

    private CompletableFuture<Optional<List<GroupCommit.Stored>>> write(
            List<Entry> entries, @Nullable Long clockGuess) {
        if (storeRefuses.getAsBoolean()) {
            return CompletableFuture.failedFuture(new StoreUnavailableException("the event store is unavailable"));
        }
        try {
            return spool.append(List.of(SpoolRecord.encode(entries, clockGuess)))
                    .orTimeout(SYNC_WITHIN.toMillis(), TimeUnit.MILLISECONDS)
                    .handle((synced, failure) -> {
                        if (failure != null) {
                            throw new StoreUnavailableException(
                                    "the event store is unavailable, and the spool is full or slow", failure);
                        }
                        return Optional.empty();
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stores what this process, and those that have ended, left in the spool. */
    public void drain() {
        draining = true;
        try {
            drain(() -> DRAIN_PATIENCE);
            if (keys.any()) {
                keys.finish(() -> drain(() -> DRAIN_PATIENCE));
            }
        } finally {
            draining = false;
        }
    }

    /** The same for a short while, so that a copy of an erased event does not outlast the process. */
    public void drainBeforeStop() {
        // A drain that is still under way may be waiting for the database, and holds the spool.
        if (!bypassing && !draining && size() > 0) {
            var started = Stopwatch.createStarted();
            drain(() -> LAST_DRAIN_WITHIN.minus(started.elapsed()));
        }
    }

    private void drain(Supplier<Duration> patience) {
        try {
            long records = spool.drain(RECORDS_A_COMMIT, batch -> store(batch, patience.get()), damage -> {
                LOG.error("{} bytes of the spool are damaged, and were kept in {}", damage.bytes(), damage.keptAt());
                alerts.spoolCorrupt(damage.keptAt(), damage.bytes());
            });
            bypassing = false;
            if (records > 0) {
                LOG.info("stored {} requests from the spool", records);
            }
        } catch (IOException e) {
            bypassing = false; // The fault is the spool's, so it must not keep senders from the database.
            throw new UncheckedIOException(e);
        }
    }

    private void store(List<byte[]> records, Duration patience) throws IOException {
        if (patience.isNegative()) {
            throw new StoreException("the rest of the spool waits for the next start");
        }
        List<Entry> entries = new ArrayList<>();
        for (byte[] record : records) {
            entries.addAll(SpoolRecord.decode(record, clock::errorMillis));
        }
        try {
            commits.submit(entries, List.of(), patience).join();
        } catch (CompletionException e) {
            throw new StoreException("the spool waits for the database");
        }
        bypassing = false;
    }

    List<Path> damagedPieces() throws IOException {
        return spool.damagedPieces();
    }

    /** The bytes that wait in the spool. */
    public long size() {
        try {
            return spool.size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        spool.close();
    }
}
