package io.hermes.runtime.store.sql;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.runtime.execute.Certificates;
import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a server with the certificate ec.crt, which wants SCRAM of "app", nothing of "postgres", and rsa.crt of "rsa". */
class PostgresTlsTest {
    @TempDir
    private static Path folder;

    private static Postgres server;

    @BeforeAll
    static void startServer() throws Exception {
        Certificates.make(folder);
        Files.createFile(folder.resolve("empty.crt"));
        for (String key : new String[] {"ec.key", "rsa.p8"}) {
            Files.setPosixFilePermissions(folder.resolve(key), PosixFilePermissions.fromString("rw-------"));
        }
        server = new Postgres(Map.of());
        server.stop();
        Files.writeString(server.data().resolve("pg_hba.conf"), """
                host all postgres 127.0.0.1/32 trust
                host all postgres ::1/128 trust
                hostssl all rsa 127.0.0.1/32 cert
                host all app 127.0.0.1/32 scram-sha-256
                """);
        for (String file : new String[] {"ec.crt", "ec.key", "rsa.crt"}) {
            Path copy = Files.copy(folder.resolve(file), server.data().resolve(file));
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
            Files.setOwner(copy, Files.getOwner(server.data().resolve("PG_VERSION")));
        }
        Files.writeString(server.data().resolve("postgresql.auto.conf"), """
                ssl = on
                ssl_cert_file = 'ec.crt'
                ssl_key_file = 'ec.key'
                ssl_ca_file = 'rsa.crt'
                """);
        server.start();
        try (Connection admin = DriverManager.getConnection(server.url("postgres"));
                Statement sql = admin.createStatement()) {
            sql.execute("CREATE USER app PASSWORD 'hun+t@r2'; CREATE USER rsa");
        }
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://app:hun+t%40r2@SERVER?sslmode=disable                                | false
            postgresql://SERVER?user=app&password=hun+t@r2                                    | true
            jdbc:postgresql://SERVER?user=app&password=hun+t@r2&prepareThreshold=0            | true
            postgresql://app:hun+t%40r2@SERVER?channel_binding=require                        | true
            postgresql://app:hun+t%40r2@SERVER?require_auth=scram-sha-256&connect_timeout=9   | true
            postgresql://postgres@SERVER?sslmode=require                                      | true
            postgresql://postgres@SERVER?sslmode=require&sslrootcert=FOLDER/ec.crt            | true
            postgresql://postgres@SERVER?sslmode=verify-full&sslrootcert=FOLDER/ec.crt        | true
            postgresql://rsa@SERVER?sslcert=FOLDER/rsa.crt&sslkey=FOLDER/rsa.p8               | true
            """)
    void connects(String url, boolean encrypted) throws SQLException {
        try (Database database = database(url, Optional.empty())) {
            assertThat(isEncrypted(database)).isEqualTo(encrypted);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://app:hun+t%40r2@SERVER?channel_binding=require&sslmode=disable        | SSL is not in use
            postgresql://postgres@SERVER?channel_binding=require                              | server skipped authentication
            postgresql://postgres@SERVER?require_auth=scram-sha-256                           | not allowed
            postgresql://postgres@SERVER?sslmode=require&sslrootcert=FOLDER/rsa.crt           | cannot be verified by the CAs in
            jdbc:postgresql://SERVER?user=postgres&sslmode=require&sslrootcert=FOLDER/rsa.crt | cannot be verified by the CAs in
            postgresql://postgres@SERVER?sslrootcert=FOLDER/rsa.crt                           | cannot be verified by the CAs in
            postgresql://postgres@SERVER?sslrootcert=system                                   | the JVM's trusted CAs
            postgresql://postgres@SERVER?sslmode=require&sslrootcert=FOLDER/absent.crt        | absent.crt is missing
            postgresql://postgres@SERVER?sslrootcert=FOLDER/ec.key                            | ec.key holds no readable certificate
            postgresql://postgres@SERVER?sslrootcert=FOLDER/empty.crt                         | empty.crt holds no readable certificate
            postgresql://postgres@SERVER?sslmode=verify-full                                  | sslrootcert=system
            postgresql://SERVER?user=app&password=hun@wrong                                   | authentication failed
            jdbc:postgresql://SERVER?user=app&password=hun%wrong                              | %25
            """)
    void refuses(String url, String reason) {
        try (Database database = database(url, Optional.empty())) {
            assertThatThrownBy(database::migrate)
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining(reason)
                    .hasMessageNotContaining("hun");
            assertThat(database.toString()).doesNotContain("hun", "wrong");
        }
    }

    @Test
    void channelBindingDoesNotConnectToAServerWithoutTls() {
        try (Database plain = Database.postgres(() -> Postgres.shared().url("postgres") + "&channel_binding=require")) {
            assertThatThrownBy(plain::migrate).hasMessageContaining("Channel binding is required");
        }
    }

    @Test
    void aServerWithoutTlsIsNamed() {
        try (Database plain =
                Database.postgres(() -> Postgres.shared().url("postgres"), Optional.of(folder.resolve("ec.crt")))) {
            assertThatThrownBy(plain::migrate)
                    .hasMessageContainingAll(":" + Postgres.shared().port(), "offers no TLS");
        }
    }

    @Test
    void aPrivateCaIsVerifiedAgainstAndRotatesInPlace() throws IOException, SQLException {
        Path authority = Files.copy(folder.resolve("rsa.crt"), folder.resolve("ca.crt"));
        try (Database database = database("postgresql://postgres@SERVER", Optional.of(authority));
                Database byAnotherName =
                        database("postgresql://postgres@SERVER?host=localhost", Optional.of(authority))) {
            assertThatThrownBy(() -> isEncrypted(database))
                    .hasMessageContainingAll(
                            "TLS with 127.0.0.1:" + server.port(),
                            authority.toString(),
                            "--database-ca",
                            "caSecretRef");

            Files.writeString(authority, Files.readString(authority) + Files.readString(folder.resolve("ec.crt")));
            assertThat(isEncrypted(database)).isTrue();
            assertThatThrownBy(() -> isEncrypted(byAnotherName))
                    .hasMessageContainingAll("TLS with localhost:", "not for that host name", "verify-ca");

            Files.copy(folder.resolve("rsa.crt"), authority, REPLACE_EXISTING);
            assertThatThrownBy(() -> isEncrypted(database)).hasMessageContaining("cannot be verified by the CAs in");
        }
    }

    private static Database database(String url, Optional<Path> authority) {
        return Database.postgres(
                () -> url.replace("SERVER", "127.0.0.1:" + server.port() + "/postgres")
                        .replace("FOLDER", folder.toString()),
                authority);
    }

    private static boolean isEncrypted(Database database) throws SQLException {
        try (Connection connection = database.connect();
                Statement sql = connection.createStatement();
                ResultSet row = sql.executeQuery("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")) {
            return row.next() && row.getBoolean(1);
        }
    }
}
