package io.hermes.runtime.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.TestRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two teams gather the events of one shared collector, under one route name and one key. */
class SharedGroupsTest {
    @Test
    void aTeamSeesChangesAndFillsOnlyItsOwnGroups(@TempDir Path folder) throws IOException {
        try (var shared = new SharedRuntime(folder, TestRuntime.Store.SQLITE, "backlog: 3")) {
            shared.hermes.apply(shared.manifests()
                    .replace("actionOrder: Parallel,", "actionOrder: Parallel, gather: {atMost: 1d},"));
            shared.send("github", "{'id': 'both', 'for': ['billing', 'shop']}");
            shared.send("shop/in", "{'id': 'own', 'type': 'push', 'for': ['shop']}");
            assertThat(members(shared, "shop")).containsExactly("both", "own");
            assertThat(members(shared, "billing")).containsExactly("both");
            assertThat(members(shared, "platform")).isEmpty();

            shared.run("billing", "/cancellations", "{'filter': {'id': 'both'}}");
            assertThat(members(shared, "billing")).isEmpty();
            assertThat(members(shared, "shop")).containsExactly("both", "own");

            shared.send("shop/in", "{'id': 'third', 'type': 'push', 'for': ['shop']}");
            shared.await(() -> shared.hermes
                    .post("/hooks/shop/in", "{\"id\": \"own\", \"type\": \"push\", \"for\": [\"shop\"]}")
                    .body()
                    .contains("backlog_full"));
            shared.send("billing/in", "{'id': 'other', 'type': 'push', 'for': ['billing']}");
            shared.await(() ->
                    shared.call("shop", "/metrics", "").body().contains("hermes_open_groups{route=\"shop/r\"} 1.0"));
            assertThat(shared.call("shop", "/metrics", "").body()).doesNotContain("billing");
        }
    }

    private static List<String> members(SharedRuntime shared, String team) {
        return shared.get(team, "/events/both").path("groups").findValuesAsText("id");
    }
}
