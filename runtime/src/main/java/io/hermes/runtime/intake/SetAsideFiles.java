package io.hermes.runtime.intake;

import io.hermes.runtime.store.Erasures;
import io.hermes.spool.Spool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files that Hermes no longer reads but has kept for people: damaged pieces of the spool, and a SQLite store that
 * was carried over. Nothing can be erased inside them, so one that may hold an erased event is deleted.
 */
public final class SetAsideFiles {
    private static final Logger LOG = LoggerFactory.getLogger(SetAsideFiles.class);
    // Files have the pod's time, and erasures the database's.
    private static final Duration CLOCK_ERROR = Duration.ofMinutes(1);

    private final Erasures erasures;
    private final @Nullable Spooling spool;
    private final List<Path> sqliteStores;

    /** The stores are named as they were before they were carried over. */
    public SetAsideFiles(Erasures erasures, @Nullable Spooling spool, List<Path> sqliteStores) {
        this.erasures = erasures;
        this.spool = spool;
        this.sqliteStores = sqliteStores;
    }

    public void deleteErased() {
        try {
            for (Path piece : spool == null ? List.<Path>of() : spool.damagedPieces()) {
                deleteIfErased(piece, Spool.begunAt(piece));
            }
            for (Path store : sqliteStores) {
                Path file = Path.of(store + ".carried-over");
                if (Files.exists(file)
                        && deleteIfErased(file, Files.getLastModifiedTime(file).toInstant())
                        && Files.notExists(store)) {
                    // A store that is renamed while it is open leaves its log behind.
                    Files.deleteIfExists(Path.of(store + "-wal"));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean deleteIfErased(Path file, Instant since) throws IOException {
        Instant written = Files.getLastModifiedTime(file).toInstant();
        boolean deleted =
                erasures.anySince(since.minus(CLOCK_ERROR), written.plus(CLOCK_ERROR)) && Files.deleteIfExists(file);
        if (deleted) {
            LOG.info("deleted {}, which may have held an erased event", file);
        }
        return deleted;
    }
}
