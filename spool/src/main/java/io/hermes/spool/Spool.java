package io.hermes.spool;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A durable queue of byte records in a folder that several processes may share.
 *
 * <p>A record is handed over at least once: after a crash, the records of a half-drained file come again. One
 * writer's records come in the order of their appends, unless several drains share the work.
 */
public final class Spool implements AutoCloseable {
    // Leaves a taker room to frame the records within a mebibyte.
    private static final int BATCH_BYTES = 1_000_000;

    /** Takes drained records. */
    @FunctionalInterface
    public interface Taker<E extends Exception> {
        /** Returns once the records are safe elsewhere. Throwing ends the drain and keeps them in the spool. */
        void take(List<byte[]> records) throws E;
    }

    private final Folder folder;
    private final Appender appender;
    private final Map<Path, Integer> takenOf = new HashMap<>();

    private Spool(Folder folder, long maxBytes) {
        this.folder = folder;
        this.appender = new Appender(folder, maxBytes);
    }

    /** Opens the spool in a folder, which is made if need be. The limit covers all writers' files together. */
    public static Spool open(Path folder, long maxBytes) throws IOException {
        if (maxBytes <= 0) {
            throw new IllegalArgumentException("A spool's size limit must be positive, but is " + maxBytes);
        }
        return new Spool(new Folder(folder), maxBytes);
    }

    /**
     * Appends records without blocking. The future completes, on the spool's thread, once all are synced. It fails
     * with {@link SpoolFullException} at the size limit, and with another {@link IOException} when the disk refuses.
     */
    public CompletableFuture<Void> append(List<byte[]> records) {
        return appender.append(records);
    }

    /** Measures the bytes that wait in the folder, whoever wrote them. */
    public long size() throws IOException {
        return folder.size();
    }

    /** The files that hold what drains could not read. */
    public List<Path> damagedPieces() throws IOException {
        return folder.damagedPieces();
    }

    /** When the file was begun that a damaged piece comes from. */
    public static Instant begunAt(Path damagedPiece) {
        return Folder.begunAt(damagedPiece);
    }

    /**
     * Hands over the records of every file that nobody else holds, oldest first, and returns their number.
     *
     * @param maxRecords the most records in a batch; a batch of several also stays within 1 MB
     * @param onDamage told of each run of unreadable bytes, after the good records of its file were taken
     */
    public synchronized <E extends Exception> long drain(int maxRecords, Taker<E> taker, Consumer<Damage> onDamage)
            throws IOException, E {
        // Sealing comes second, so that retries against a taker that keeps failing do not leave a file each.
        long count = drainSealed(maxRecords, taker, onDamage);
        appender.seal();
        return count + drainSealed(maxRecords, taker, onDamage);
    }

    private <E extends Exception> long drainSealed(int maxRecords, Taker<E> taker, Consumer<Damage> onDamage)
            throws IOException, E {
        long count = 0;
        List<Path> files = folder.files();
        takenOf.keySet().retainAll(files);
        for (Path file : files) {
            Optional<Segment> claimed = Segment.claim(file);
            if (claimed.isEmpty()) {
                continue;
            }
            try (Segment segment = claimed.get()) {
                Frames.Contents contents = segment.read();
                count += handOver(file, contents.records(), maxRecords, taker);
                for (Frames.Gap gap : contents.gaps()) {
                    onDamage.accept(folder.setAside(file, gap));
                }
                segment.delete();
            }
        }
        return count;
    }

    private <E extends Exception> int handOver(Path file, List<byte[]> records, int maxRecords, Taker<E> taker)
            throws E {
        int first = takenOf.getOrDefault(file, 0);
        int from = first;
        while (from < records.size()) {
            int to = from + 1;
            long bytes = records.get(from).length;
            while (to < records.size() && to - from < maxRecords && bytes + records.get(to).length <= BATCH_BYTES) {
                bytes += records.get(to++).length;
            }
            taker.take(records.subList(from, to));
            takenOf.put(file, to);
            from = to;
        }
        return from - first;
    }

    /** Finishes the appends made so far and leaves their file for the next drain, here or elsewhere. */
    @Override
    public void close() {
        appender.close();
    }
}
