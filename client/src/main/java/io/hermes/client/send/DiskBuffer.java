package io.hermes.client.send;

import io.hermes.client.SendResult;
import io.hermes.client.SendResult.Status;
import io.hermes.client.support.Loop;
import io.hermes.client.support.Settings;
import io.hermes.spool.Damage;
import io.hermes.spool.Spool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps events on disk while their runtime is unavailable, and sends them, oldest first, when it is back. */
final class DiskBuffer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("io.hermes.client");
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Loop loop = new Loop("hermes-buffer", true, this::drain);
    // The spool offers a half-sent batch again, and the application must hear of each failure once.
    private final Set<ByteBuffer> doneOfBatch = new HashSet<>();
    private final Spool spool;
    private final DeadFile deadFile;
    private final Duration maxAge;
    private final Settings settings;
    private final Runtimes runtimes;
    private volatile boolean inUse;

    DiskBuffer(Path folder, Settings.Buffering buffering, Settings settings, Runtimes runtimes) throws IOException {
        this.spool = Spool.open(folder, buffering.limit());
        this.deadFile = new DeadFile(buffering.folder());
        this.maxAge = buffering.maxAge();
        this.settings = settings;
        this.runtimes = runtimes;
        this.inUse = spool.size() > 0;
        loop.start();
    }

    /** Adds the events only if others are waiting here, which they must not overtake. */
    synchronized Optional<List<SendResult>> addBehindOthers(List<Envelope> events) {
        return inUse ? Optional.of(add(events)) : Optional.empty();
    }

    synchronized List<SendResult> add(List<Envelope> events) {
        inUse = true;
        try {
            spool.append(events.stream().map(Envelope::bytes).toList()).join();
            return events.stream()
                    .map(event -> event.result(Status.BUFFERED, ""))
                    .toList();
        } catch (CompletionException e) {
            String why = "Hermes is unavailable or behind, and the disk buffer takes no more. "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage();
            return events.stream()
                    .map(event -> event.result(Status.BUFFER_FULL, why))
                    .toList();
        }
    }

    long bytes() throws IOException {
        return spool.size();
    }

    private Duration drain() throws IOException {
        int batchSize = settings.batching().size();
        if (spool.drain(batchSize, this::send, DiskBuffer::report) > batchSize) {
            return Duration.ZERO;
        }
        // Little is left. New events wait for it to go, or under steady traffic the buffer would never empty.
        if (inUse) {
            synchronized (this) {
                spool.drain(batchSize, this::send, DiskBuffer::report);
                inUse = false;
            }
        }
        return PAUSE;
    }

    private void send(List<byte[]> records) throws IOException {
        if (loop.isStopping()) {
            throw new IOException("the agent is closing, and the next one sends the rest");
        }
        List<Envelope> events = new ArrayList<>();
        for (byte[] record : records) {
            if (!doneOfBatch.contains(ByteBuffer.wrap(record))) {
                events.add(Envelope.read(record));
            }
        }
        List<SendResult> results = runtimes.post(events);
        Instant oldest = settings.clock().instant().minus(maxAge);
        String trouble = null;
        for (int i = 0; i < events.size(); i++) {
            if (Collector.mayPassLater(results.get(i)) && events.get(i).time().isAfter(oldest)) {
                trouble = results.get(i).message();
            } else {
                finish(events.get(i), results.get(i));
            }
        }
        if (trouble != null) {
            throw new IOException(trouble);
        }
        doneOfBatch.clear();
    }

    private void finish(Envelope event, SendResult result) throws IOException {
        if (Collector.mayPassLater(result) || result.status() == Status.REFUSED) {
            Path file = deadFile.add(event);
            runtimes.failedForGood(event.result(result.status(), result.message() + "; the event is kept in " + file));
        } else if (!result.isSuccess()) {
            runtimes.failedForGood(result);
        }
        doneOfBatch.add(ByteBuffer.wrap(event.bytes()));
    }

    private static void report(Damage damage) {
        LOG.error(
                "{} bytes of the disk buffer were torn or corrupt, and are kept in {}",
                damage.bytes(),
                damage.keptAt());
    }

    @Override
    public void close() {
        loop.finish();
        spool.close();
    }
}
