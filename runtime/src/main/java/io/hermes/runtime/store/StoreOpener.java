package io.hermes.runtime.store;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Ownership;
import io.hermes.runtime.store.sql.StoreCopy;
import io.hermes.runtime.store.sql.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets a store ready for use: reached, migrated, owned by this runtime, and holding the events of the SQLite store that
 * it replaces.
 */
public final class StoreOpener {
    private static final Logger LOG = LoggerFactory.getLogger(StoreOpener.class);

    private final Database database;
    private final Optional<Path> predecessor;
    private final Runnable lastStep;
    private volatile String failure = "";
    private boolean migrated;
    // Used again, it would have two runtimes that name each other take the store in turns.
    private Optional<String> spentTakeOver = Optional.empty();

    /** The last step runs before any transaction is let in. */
    public StoreOpener(Database database, Optional<Path> predecessor, Runnable lastStep) {
        this.lastStep = lastStep;
        this.database = database;
        this.predecessor = predecessor;
    }

    public boolean isOpen() {
        return database.isAdmitted();
    }

    /** Why the store is not open. */
    public Optional<String> failure() {
        return isOpen() ? Optional.empty() : Optional.of(failure);
    }

    /** Does the slow part of an attempt, which need not know who asks. Tells whether it succeeded. */
    public synchronized boolean migrate() {
        try {
            database.migrateTables();
            migrated = true;
        } catch (StoreException e) {
            fail(e);
        }
        return migrated;
    }

    /** Does nothing while the store is open. It closes again when another runtime takes it over. */
    public synchronized void attempt(Claimant claimant) {
        if (isOpen()) {
            spentTakeOver = claimant.takeOverFrom();
            return;
        }
        if (!claimant.takeOverFrom().equals(spentTakeOver)) {
            spentTakeOver = Optional.empty();
        }
        if (!migrated && !migrate()) {
            return;
        }
        // By the next attempt, the URL may name another database.
        migrated = false;
        try {
            Claimant asking = spentTakeOver.isEmpty() ? claimant : new Claimant(claimant.runtime(), Optional.empty());
            claim(database, asking);
            predecessor.filter(Files::exists).ifPresent(file -> carryOver(file, asking));
            lastStep.run();
            database.admit(claimant.runtime());
            spentTakeOver = claimant.takeOverFrom();
            failure = "";
        } catch (StoreException e) {
            fail(e);
        }
    }

    private void claim(Database store, Claimant claimant) {
        String owner = Ownership.claim(store, claimant.runtime(), claimant.takeOverFrom());
        if (!owner.equals(claimant.runtime())) {
            String refusal = claimant.refusal(store, owner);
            database.refuse(refusal);
            throw new StoreException(refusal);
        }
    }

    private void fail(StoreException e) {
        if (!failure.equals(e.getMessage())) {
            failure = String.valueOf(e.getMessage());
            LOG.error("cannot open {}, and will keep trying: {}", database, failure);
        }
    }

    private void carryOver(Path file, Claimant claimant) {
        try (Database sqlite = Database.sqlite(file)) {
            // Another pod may have finished with it just before this one got the lock.
            if (Files.exists(file)) {
                sqlite.migrate();
                claim(sqlite, claimant);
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
