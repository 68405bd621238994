package io.hermes.testkit;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL on loopback, started from Maven artifacts, that can be frozen, stopped and started again. */
public final class Postgres implements AutoCloseable {
    /** An installation to use in place of the one from Maven, such as /usr/lib/postgresql/15. */
    private static final @Nullable String HOME = System.getenv("POSTGRES_HOME");

    private static @Nullable Postgres shared;

    private final int port = Ports.free();
    private final AtomicInteger databases = new AtomicInteger();
    private final Map<String, String> settings;
    private final Path data;
    private @Nullable EmbeddedPostgres server;

    /** Starts a server of its own with these postgresql.conf settings. */
    public Postgres(Map<String, String> settings) {
        this(settings, temporaryFolder());
    }

    /** The same in a folder, which is empty or holds a copy of another server. Closing removes it. */
    public Postgres(Map<String, String> settings, Path data) {
        this.settings = settings;
        this.data = data;
        start();
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("hermes-postgres");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path data() {
        return data;
    }

    /** One server for all tests of this JVM that do not disturb it. */
    public static synchronized Postgres shared() {
        if (shared == null) {
            shared = new Postgres(Map.of());
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    public int port() {
        return port;
    }

    /** Makes an empty database and returns its JDBC URL. */
    public String newDatabase() {
        return copyOf(url("template1"));
    }

    /** Copies a database that nobody is connected to, and returns the copy's JDBC URL. */
    public String copyOf(String url) {
        String original = url.substring(url.lastIndexOf('/') + 1, url.indexOf('?'));
        String name = "test" + databases.incrementAndGet();
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " TEMPLATE " + original);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return url(name);
    }

    public String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=postgres";
    }

    public synchronized void start() {
        var builder = EmbeddedPostgres.builder()
                .setPort(port)
                .setDataDirectory(data)
                .setCleanDataDirectory(false)
                .setRegisterShutdownHook(false)
                .setPGStartupWait(Duration.ofMinutes(2))
                .setOutputRedirector(ProcessBuilder.Redirect.DISCARD)
                .setServerConfig("synchronous_commit", "on");
        settings.forEach(builder::setServerConfig);
        if (HOME != null) {
            builder.setPgBinaryResolver((system, machine) -> linkTo(HOME))
                    .setServerConfig("unix_socket_directories", "");
        }
        try {
            server = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The library takes programs only from an archive, so this one holds a link to them. */
    private static InputStream linkTo(String home) throws IOException {
        var archive = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(new XZCompressorOutputStream(archive))) {
            var link = new TarArchiveEntry("bin", TarArchiveEntry.LF_SYMLINK);
            link.setLinkName(home + "/bin");
            link.setModTime(0);
            tar.putArchiveEntry(link);
            tar.closeArchiveEntry();
        }
        return new ByteArrayInputStream(archive.toByteArray());
    }

    public synchronized void stop() {
        try {
            if (server != null) {
                server.close();
                server = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The postmaster, whose descendants are the rest of the server. */
    public ProcessHandle process() throws IOException {
        String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }

    /** Suspends every process of the server: connections stay open and nothing answers. */
    public void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    public void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    /** Ends the server as a power cut would, but for the operating system's cache. */
    public void kill() throws IOException, InterruptedException {
        List<ProcessHandle> all = signal("KILL");
        Endpoints.eventually().until(() -> all.stream().noneMatch(ProcessHandle::isAlive));
        stop();
    }

    private List<ProcessHandle> signal(String signal) throws IOException, InterruptedException {
        ProcessHandle postmaster = process();
        Programs.signal("STOP", postmaster.pid()); // Or it could start another process meanwhile.
        List<ProcessHandle> all =
                Stream.concat(postmaster.descendants(), Stream.of(postmaster)).toList();
        Programs.signal(signal, all.stream().mapToLong(ProcessHandle::pid).toArray());
        return all;
    }

    @Override
    public void close() {
        stop();
        try (Stream<Path> files = Files.walk(data)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
