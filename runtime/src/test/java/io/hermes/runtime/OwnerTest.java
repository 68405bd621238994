package io.hermes.runtime;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.runtime.store.sql.Database;
import io.hermes.runtime.store.sql.StoreCopy;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two runtimes that are given one store. */
class OwnerTest {
    @TempDir
    private Path folder;

    @AutoClose
    private final Target target = new Target();

    @ParameterizedTest
    @EnumSource
    void anotherRuntimeIsRefusedAndTheOwnerFindsItsEventsAgain(TestRuntime.Store store) {
        try (var runtime = new TestRuntime(folder).on(store).withSpool()) {
            runtime.start(manifests("shop", "", "suspend: true"));
            assertThat(send(runtime, "pending")).isEqualTo(200);
            runtime.close();

            runtime.start(manifests("bank", "", ""));
            assertRefused(runtime, "shop/default");
            runtime.close();
            assertThat(target.requests()).isEmpty();

            runtime.start(manifests("shop", "", ""));
            runtime.awaitCount("succeeded", 1);
            assertThat(target.requests()).extracting(Target.Request::eventId).containsExactly("pending");
        }
    }

    @Test
    void aTakeoverMovesTheEventsAndShutsTheRunningOwnerOut() {
        String url = Postgres.shared().newDatabase();
        try (var shop = new TestRuntime(folder.resolve("shop")).on(url).withSpool();
                var bank = new TestRuntime(folder.resolve("bank")).on(url)) {
            shop.start(manifests("shop", "", "suspend: true"));
            send(shop, "pending");
            bank.start(manifests("bank", "", ""));

            bank.apply(manifests("bank", "takeOverFrom: shop/default", ""));

            eventually().until(() -> bank.get("/readyz").statusCode() == 200);
            assertThat(send(shop, "late")).isEqualTo(503);
            eventually().untilAsserted(() -> assertRefused(shop, "bank/default"));
            assertThat(target.await(1)).extracting(Target.Request::eventId).containsExactly("pending");
        }
    }

    @Test
    void whatWasSpooledBeforeARefusalWaitsForAStore() {
        try (var postgres = new Postgres(Map.of());
                var runtime = new TestRuntime(folder).on(postgres.newDatabase()).withSpool()) {
            runtime.start(manifests("shop", "", "")).close();
            postgres.stop();
            runtime.start(manifests("bank", "", ""));
            assertThat(runtime.post("/hooks/in", "{\"id\": \"early\"}").body()).contains("spooled");

            postgres.start();
            eventually().until(() -> runtime.get("/api/v1/report").body().contains("StoreOwnedByAnother"));
            assertRefused(runtime, "shop/default");
            assertThat(target.requests()).isEmpty();

            runtime.apply(manifests("bank", "takeOverFrom: shop/default", ""));
            assertThat(target.await(1)).extracting(Target.Request::eventId).containsExactly("early");
        }
    }

    @Test
    void aCopyIntoAStoreWithTheSameEventNamesItsId() {
        String url = Postgres.shared().newDatabase();
        try (var small = new TestRuntime(folder.resolve("small")).on(TestRuntime.Store.SQLITE);
                var large = new TestRuntime(folder.resolve("large")).on(url)) {
            small.start(manifests("shop", "", ""));
            large.start(manifests("shop", "", ""));
            send(small, "alone");
            send(small, "twin");
            send(large, "twin");
        }
        try (Database sqlite = Database.sqlite(folder.resolve("small").resolve(Settings.SQLITE_FILE));
                Database postgres = Database.postgres(() -> url)) {
            sqlite.migrate();
            assertThatThrownBy(() -> StoreCopy.copy(sqlite, postgres)).hasMessageContaining("\"twin\", so nothing");
        }
    }

    private static void assertRefused(TestRuntime runtime, String owner) {
        assertThat(send(runtime, "refused")).isEqualTo(503);
        assertThat(runtime.get("/readyz").statusCode()).isEqualTo(503);
        assertThat(runtime.get("/api/v1/events").statusCode()).isEqualTo(503);
        assertThat(runtime.get("/api/v1/report").body())
                .contains("StoreOwnedByAnother", "takeOverFrom: " + owner, "--take-over-from " + owner);
    }

    private static int send(TestRuntime runtime, String id) {
        return runtime.post("/hooks/in", "{\"id\": \"" + id + "\"}").statusCode();
    }

    private String manifests(String namespace, String database, String executor) {
        return Yaml.resource(
                        "HermesRuntime", "default, namespace: " + namespace, "database: {sqlite: {}, " + database + "}")
                + Yaml.OPEN_COLLECTOR
                + Yaml.route("all", "actions: [{name: send, executorRef: {name: out}}]")
                + Yaml.http("out", target, executor);
    }
}
