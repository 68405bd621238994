package io.hermes.runtime.store;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.manifest.Manifests;
import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.Ownership;
import io.hermes.runtime.store.sql.StoreCopy;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreOpenerTest {
    private static final Executor NEW_THREAD = task -> new Thread(task).start();

    @TempDir
    private Path folder;

    private final String url = Postgres.shared().newDatabase();
    private final List<Database> databases = new CopyOnWriteArrayList<>();

    /** One process of a runtime. */
    private record Pod(String runtime, Database database, StoreOpener opener) {
        Pod attempt() {
            opener.attempt(new Claimant(runtime, Optional.empty()));
            return this;
        }

        Pod takeOverFrom(String owner) {
            opener.attempt(new Claimant(runtime, Optional.of(owner)));
            return this;
        }

        EventLog log() {
            return new EventLog(database, Clock.systemUTC(), Handover.NONE);
        }

        void write(String value) {
            log().append(List.of(), List.of(new EventLog.Position("files", "a", value)));
        }

        Optional<String> read() {
            return log().position("files", "a");
        }
    }

    @AfterEach
    void close() {
        databases.forEach(Database::close);
    }

    @Test
    void ofTwoRuntimesThatStartAtOnceAllPodsOfOneGetTheStore() {
        List<Pod> pods = Stream.of("a", "b", "a", "b").map(this::pod).toList();
        pods.forEach(pod -> pod.opener().migrate());

        pods.stream()
                .map(pod -> CompletableFuture.runAsync(pod::attempt, NEW_THREAD))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(pods.stream()
                        .filter(pod -> pod.opener().isOpen())
                        .map(Pod::runtime)
                        .toList())
                .isIn(List.of("a", "a"), List.of("b", "b"));
    }

    @Test
    void theFormerOwnersVeryNextReadOrWriteFails() {
        Pod reader = pod("a").attempt();
        Pod writer = pod("a").attempt();
        writer.write("before");
        assertThat(pod("b").takeOverFrom("c").opener().isOpen()).isFalse();

        Pod next = pod("b").takeOverFrom("a");

        assertThatThrownBy(reader::read).hasMessageContaining("no longer belongs");
        assertThatThrownBy(() -> writer.write("after")).hasMessageContaining("no longer belongs");
        assertThat(next.read()).contains("before");
        assertThat(writer.attempt().database().refusal().orElseThrow()).contains("belongs to the runtime b");
    }

    @Test
    void aTakeoverWaitsForTheFormerOwnersTransactions() throws SQLException {
        Pod former = pod("a").attempt();
        former.write("first");
        Pod next = pod("b");
        try (Connection admin = DriverManager.getConnection(url);
                Statement sql = admin.createStatement()) {
            admin.setAutoCommit(false);
            sql.execute("LOCK TABLE hermes_cursors");
            var write = CompletableFuture.runAsync(() -> former.write("last"), NEW_THREAD);
            eventually().until(() -> isAwaited(sql, "hermes_cursors"));

            var takeover = CompletableFuture.runAsync(() -> next.takeOverFrom("a"), NEW_THREAD);

            eventually().until(() -> isAwaited(sql, "hermes_owner"));
            admin.rollback();
            write.join();
            takeover.join();
        }
        assertThat(next.read()).contains("last");
    }

    @Test
    void runtimesThatNameEachOtherDoNotTakeTurns() {
        pod("a").attempt();
        Pod second = pod("b").takeOverFrom("a");
        pod("a").takeOverFrom("b");
        assertThatThrownBy(second::read).hasMessageContaining("no longer belongs");

        assertThat(second.takeOverFrom("a").opener().isOpen()).isFalse();
        assertThat(second.attempt().takeOverFrom("a").opener().isOpen()).isTrue();
    }

    @Test
    void aFormerOwnerMovesToTheDatabaseThatItsUrlNamesNow() {
        var current = new AtomicReference<>(url);
        Pod former = pod("a", current::get, Optional.empty()).attempt();
        former.write("old");
        pod("b").takeOverFrom("a");
        assertThatThrownBy(former::read).hasMessageContaining("no longer belongs");

        current.set(Postgres.shared().newDatabase());
        former.attempt().write("new");

        assertThat(former.read()).contains("new");
    }

    @Test
    void aBackupKeepsItsOwnerAndOneFromBeforeOwnersIsClaimedAgain() throws SQLException {
        Pod owner = pod("a").attempt();
        owner.write("kept");
        execute(url, "DELETE FROM hermes_owner");
        assertThatThrownBy(owner::read).hasMessageContaining("no longer belongs");
        assertThat(owner.attempt().read()).contains("kept");

        close();
        String name = url.replaceAll(".*/|\\?.*", "");
        execute(Postgres.shared().url("postgres"), "CREATE DATABASE %s_restored TEMPLATE %s".formatted(name, name));
        String restored = Postgres.shared().url(name + "_restored");

        assertThat(pod("b", () -> restored, Optional.empty()).attempt().opener().isOpen())
                .isFalse();
        assertThat(pod("a", () -> restored, Optional.empty()).attempt().read()).contains("kept");
    }

    @Test
    void sqliteIsCarriedOverOnlyByItsOwnerAndOnlyIntoItsOwnStore() {
        Path file = sqliteOf("a");
        Pod stranger = pod("b", () -> url, Optional.of(file)).attempt();
        assertThat(stranger.opener().failure().orElseThrow()).contains("hermes.db belongs to the runtime a");

        Pod owner = pod("a", () -> url, Optional.of(file)).attempt();
        assertThat(owner.opener().failure().orElseThrow()).contains("belongs to the runtime b");
        assertThat(file).exists();

        assertThat(owner.takeOverFrom("c").opener().failure().orElseThrow())
                .contains("take over from c, which does not match the owner", "--take-over-from b");
        assertThat(owner.takeOverFrom("b").read()).contains("on sqlite");
    }

    @Test
    void aCopyTakesItsOwnerAlongAndGoesToAnotherOnlyOnPurpose() {
        Database sqlite = Database.sqlite(sqliteOf("a"));
        databases.add(sqlite);
        Pod other = pod("b").attempt();

        assertThatThrownBy(() -> StoreCopy.copy(sqlite, other.database())).hasMessageContaining("--hand-over-to b");
        assertThatThrownBy(() -> StoreCopy.copy(sqlite, other.database(), Optional.of("c")))
                .hasMessageContainingAll("--hand-over-to c does not match the owner", "--hand-over-to b");
        assertThat(other.read()).isEmpty();
        assertThat(StoreCopy.copy(sqlite, other.database(), Optional.of("b"))).isPresent();
        assertThat(other.read()).contains("on sqlite");

        String emptyUrl = Postgres.shared().newDatabase();
        Database empty = pod("b", () -> emptyUrl, Optional.empty()).database();
        empty.migrate();
        assertThat(StoreCopy.copy(sqlite, empty)).isPresent();
        assertThat(Ownership.claim(empty, "b", Optional.empty())).isEqualTo("a");
    }

    @Test
    void aRuntimeIsNamedByItsManifests() {
        String inShop = Yaml.executor("out", "log: {}").replace("name: out", "name: out, namespace: shop");
        String runtime = Yaml.resource("HermesRuntime", "default, namespace: bank", "database: {sqlite: {}}");

        assertThat(nameOf(Yaml.OPEN_COLLECTOR)).isEqualTo("default");
        assertThat(nameOf(Yaml.OPEN_COLLECTOR + inShop)).isEqualTo("shop/default");
        assertThat(nameOf(runtime + inShop)).isEqualTo("bank/default");
    }

    private static String nameOf(String yaml) {
        return Claimant.nameOf(Manifests.parse("test", yaml).resources(), "default");
    }

    private Path sqliteOf(String runtime) {
        Path file = folder.resolve("hermes.db");
        try (Database sqlite = Database.sqlite(file)) {
            new Pod(runtime, sqlite, new StoreOpener(sqlite, Optional.empty(), () -> {}))
                    .attempt()
                    .write("on sqlite");
        }
        return file;
    }

    private Pod pod(String runtime) {
        return pod(runtime, () -> url, Optional.empty());
    }

    private Pod pod(String runtime, Supplier<String> where, Optional<Path> predecessor) {
        Database database = Database.postgres(where);
        databases.add(database);
        return new Pod(runtime, database, new StoreOpener(database, predecessor, () -> {}));
    }

    private static boolean isAwaited(Statement sql, String table) throws SQLException {
        try (ResultSet locks =
                sql.executeQuery("SELECT FROM pg_locks WHERE NOT granted AND relation = '" + table + "'::regclass")) {
            return locks.next();
        }
    }

    private static void execute(String where, String statement) throws SQLException {
        try (Connection admin = DriverManager.getConnection(where);
                Statement sql = admin.createStatement()) {
            sql.execute(statement);
        }
    }
}
