package io.hermes.testkit.brokers;

import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL in which a topic is a table. Hermes's role needs a password and a client certificate. */
public final class SqlTables implements TargetPeer {
    private static final String SET_UP = """
            CREATE ROLE "%s" LOGIN PASSWORD '%s';
            CREATE FUNCTION put(topic text, key text, body text) RETURNS void LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
              IF topic !~ '^\\w+$' THEN RAISE invalid_parameter_value; END IF;
              EXECUTE format('INSERT INTO %%I (key, body) VALUES ($1, $2)', topic) USING nullif(key, ''), body;
            END $$""".formatted(Credentials.USER, Credentials.PASSWORD);

    private final Postgres server;
    private final Certificate certificate;
    private final Credentials credentials;
    private final AtomicInteger topics = new AtomicInteger();
    private @Nullable Connection publisher;
    private String password = Credentials.PASSWORD;
    private boolean running = true;

    /** Takes settings of postgresql.conf. */
    public SqlTables(Map<String, String> settings) {
        server = new Postgres(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        credentials = new Credentials("sql-" + server.port());
        certificate = Certificate.generate(server.data());
        run(SET_UP);
        server.stop();
        write("server.pem", certificate.keyPem() + certificate.pem());
        write(
                "postgresql.auto.conf",
                "ssl = on\nssl_cert_file = 'server.pem'\nssl_key_file = 'server.pem'\nssl_ca_file = 'server.pem'\n");
        write("pg_hba.conf", "host all postgres all trust\nhostssl all all all scram-sha-256 clientcert=verify-ca\n");
        server.start();
    }

    private void write(String name, String text) {
        try {
            Path file = Files.writeString(server.data().resolve(name), text);
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
            Files.setOwner(file, Files.getOwner(server.data().resolve("PG_VERSION")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(server.url("postgres") + "&sslmode=disable");
    }

    private void run(String sql) {
        try (Connection connection = connect();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public synchronized void start() {
        if (!running) {
            server.start();
            running = true;
        }
    }

    @Override
    public synchronized void kill() {
        try {
            server.kill();
            running = false;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public AutoCloseable silence() throws IOException, InterruptedException {
        server.freeze();
        return server::thaw;
    }

    @Override
    public String newTopic() {
        String topic = "topic" + topics.incrementAndGet();
        run("CREATE TABLE " + topic
                + " (id bigserial PRIMARY KEY, key text, body text CHECK (octet_length(body) <= 4194304))");
        return topic;
    }

    /** One JDBC batch, in one transaction. */
    public synchronized void publish(String topic, List<Published> records) throws SQLException {
        if (publisher == null) {
            publisher = connect();
            publisher.setAutoCommit(false);
        }
        try (var insert = publisher.prepareStatement("INSERT INTO " + topic + " (body) VALUES (?)")) {
            for (Published record : records) {
                insert.setString(1, record.text());
                insert.addBatch();
            }
            insert.executeBatch();
        }
        publisher.commit();
    }

    /** An executor that does what {@link #publish} does: without TLS, and with a plain insert. */
    public String plainExecutor(String topic) {
        return "sql: {url: '%s', username: postgres, statement: 'INSERT INTO %s (body) VALUES (:body)', params: {body: '${payload}'}}"
                .formatted(url(), topic);
    }

    @Override
    public List<Published> read(String topic) throws SQLException {
        List<Published> found = new ArrayList<>();
        try (Connection connection = connect();
                var rows =
                        connection.createStatement().executeQuery("SELECT body, key FROM " + topic + " ORDER BY id")) {
            while (rows.next()) {
                found.add(new Published(rows.getBytes(1), rows.getString(2), Map.of()));
            }
        }
        return found;
    }

    @Override
    public void lockOut(String newPassword) {
        run("ALTER ROLE \"" + Credentials.USER + "\" PASSWORD $p$" + newPassword + "$p$");
        password = newPassword;
    }

    @Override
    public String secret() {
        return credentials.secret(password, certificate);
    }

    @Override
    public String reason(Fault fault) {
        return switch (fault) {
            case TOPIC_MISSING -> "StatementInvalid";
            case REFUSED -> "ConstraintViolated";
            case BAD_TOPIC -> "InvalidData";
            case UNREACHABLE -> "DatabaseUnreachable";
            default -> TargetPeer.super.reason(fault);
        };
    }

    private String url() {
        return "postgresql://127.0.0.1:" + server.port() + "/postgres";
    }

    @Override
    public String executor(String topic) {
        return ("sql: {url: '%s', username: %s, passwordSecretRef: %s, %s, statement: 'SELECT put(:topic, :key, :body)',"
                        + " params: {topic: \"%s\", key: '${key}', body: '${payload}'}}")
                .formatted(url(), Credentials.USER, credentials.ref("password"), credentials.tls(), topic);
    }

    @Override
    public synchronized void close() {
        if (Files.exists(server.data())) {
            server.close();
        }
    }
}
