package io.hermes.runtime.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.TestRuntime;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TooCostlyTest {
    @ParameterizedTest
    @EnumSource(TestRuntime.Store.class)
    void aTeamReadsWhyItsPartOfARedactedEventIsDeadAndSendsItAfterAll(TestRuntime.Store store, @TempDir Path folder)
            throws IOException {
        try (var shared = new SharedRuntime(folder, store, "actionsPerSharedEvent: 1")) {
            shared.target.answer(200);
            shared.send("github", "{'id': 'e', 'for': ['billing'], 'card': '4111'}");

            assertThat(shared.get("billing", "/events/e").toString())
                    .contains("TooCostly", "namespaces.limits.actionsPerSharedEvent", "Reroute the event");
            assertThat(shared.get("billing", "/events/e/today").toString()).doesNotContain("today it would");
            assertThat(shared.status("platform", "e")).isEqualTo("unmatched");

            shared.run("billing", "/replays", "{'filter': {'status': 'dead'}}");
            assertThat(shared.status("billing", "e")).isEqualTo("succeeded");
            assertThat(shared.calls("billing")).isEqualTo(1);
        }
    }
}
