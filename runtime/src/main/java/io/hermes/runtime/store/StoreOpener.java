package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.StoreCopy;
import io.hermes.runtime.store.sql.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets a store ready for use: reached, migrated, and holding the events of the SQLite store that it replaces. */
public final class StoreOpener {
    private static final Logger LOG = LoggerFactory.getLogger(StoreOpener.class);

    private final Database database;
    private final Optional<Path> predecessor;
    private final Runnable lastStep;
    private volatile boolean open;
    private volatile String failure = "";

    /** The last step runs before any transaction is let in. */
    public StoreOpener(Database database, Optional<Path> predecessor, Runnable lastStep) {
        this.lastStep = lastStep;
        this.database = database;
        this.predecessor = predecessor;
    }

    public boolean isOpen() {
        return open;
    }

    /** Why the store is not open yet. */
    public Optional<String> failure() {
        return open ? Optional.empty() : Optional.of(failure);
    }

    /** Does nothing once it has succeeded. */
    public synchronized void attempt() {
        if (open) {
            return;
        }
        try {
            database.migrate(() -> {
                predecessor.filter(Files::exists).ifPresent(this::carryOver);
                lastStep.run();
            });
            open = true;
        } catch (StoreException e) {
            if (!failure.equals(e.getMessage())) {
                failure = String.valueOf(e.getMessage());
                LOG.error("cannot open {}, and will keep trying: {}", database, failure);
            }
        }
    }

    private void carryOver(Path file) {
        try (Database sqlite = Database.sqlite(file)) {
            // Another pod may have finished with it just before this one got the lock.
            if (Files.exists(file)) {
                sqlite.migrate();
                StoreCopy.copy(sqlite, database)
                        .ifPresent(events -> LOG.info("carried {} events over from {}", events, file));
                // Under its old name it would be taken up again by a return to SQLite, and deliver its backlog twice.
                Files.move(file, Path.of(file + ".carried-over"), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw new StoreException("cannot set " + file + " aside: " + e);
        }
    }
}
