package io.hermes.runtime.store.sql;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** A SQLite store, held by this process alone. */
final class SqliteFile implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(SqliteFile.class);

    private final Path file;
    private final FileChannel lock;

    SqliteFile(Path path) {
        file = path.toAbsolutePath();
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            lock = FileChannel.open(Path.of(file + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!tryLock()) {
                lock.close();
                throw new StoreException(
                        file
                                + " is in use by another Hermes process. Stop that one, choose another --data folder, or share a PostgreSQL with --database");
            }
        } catch (IOException e) {
            throw new StoreException("cannot open " + file + ": " + e);
        }
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    DataSource source() {
        var config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setBusyTimeout(10_000);
        config.setCacheSize(-16_000);
        config.setPageSize(8192);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        config.setGetGeneratedKeys(false);
        var source = new SQLiteDataSource(config);
        // As a URI, so that a question mark in the path starts no parameters.
        source.setUrl("jdbc:sqlite:" + file.toUri());
        return source;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            if (lock.isOpen() && Files.exists(file)) {
                rewriteAfterErasure();
            }
        }
    }

    /** Deleted rows are overwritten at once, but a row that has moved can leave a copy in the unused part of a page. */
    private void rewriteAfterErasure() {
        try (Connection connection = source().getConnection();
                var sql = connection.createStatement()) {
            List<Boolean> asked = new ArrayList<>();
            Transaction.readAll(sql.executeQuery("PRAGMA user_version"), row -> row.getInt(1) != 0, asked);
            if (asked.get(0)) {
                LOG.info("writing {} anew, so that nothing erased stays in it", file);
                sql.execute("VACUUM");
                sql.execute("PRAGMA user_version = 0");
                sql.execute("PRAGMA wal_checkpoint(TRUNCATE)");
            }
        } catch (SQLException e) {
            LOG.warn("cannot clear {} of erased bytes, and will try again at the next stop: {}", file, e.getMessage());
        }
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
