package io.hermes.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Docs;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Programs;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the commands of docs/backup-and-restore.md, and checks what that page says a restore repeats and loses. */
class BackupTest extends EngineTest {
    private final Map<String, String> environment = new HashMap<>();

    @Test
    void aRestoreRepeatsWhatWasPendingUnderItsKeyAndForgetsWhatCameLater() throws Exception {
        boolean postgres = store == TestRuntime.Store.POSTGRES;
        Programs.require(postgres ? "pg_dump" : "sqlite3");
        hermes = new TestRuntime(folder.resolve("data")).on(store).clock(clock);
        start(TO_OUT + out(""));
        send("done");
        hermes.awaitCount("succeeded", 1);
        apply(TO_OUT + out("suspend: true"));
        send("pending");

        environment.put("HERMES_DATABASE", forLibpq(hermes.jdbcUrl()));
        runBlockWith(postgres ? "pg_dump" : "VACUUM INTO");
        send("later");
        apply(TO_OUT + out(""));
        hermes.awaitCount("succeeded", 3);
        hermes.close();
        clock.advance(Duration.ofMinutes(1));

        if (postgres) {
            hermes.on(Postgres.shared().newDatabase());
            environment.put("NEW_DATABASE", forLibpq(hermes.jdbcUrl()));
        }
        runBlockWith(postgres ? "pg_restore" : "mv data/");
        start(TO_OUT + out(""));
        hermes.awaitCount("succeeded", 2);

        assertThat(send("done")).isEqualTo("duplicate");
        assertThat(send("later")).isEqualTo("accepted");
        hermes.awaitCount("succeeded", 3);
        assertThat(keysOf("done")).hasSize(1);
        assertThat(keysOf("pending")).hasSize(2).containsOnly(keysOf("pending").get(0));
        assertThat(keysOf("later")).hasSize(2).doesNotHaveDuplicates();
    }

    private List<String> keysOf(String id) {
        return target.requests().stream()
                .filter(request -> request.eventId().equals(id))
                .map(request -> request.header("Idempotency-Key"))
                .toList();
    }

    private static String forLibpq(String jdbcUrl) {
        return jdbcUrl.substring("jdbc:".length());
    }

    private void runBlockWith(String words) throws IOException, InterruptedException {
        // One block is indented in a list, where Docs.blocks does not look.
        String script = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Docs.page("backup-and-restore.md"))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(words))
                .findFirst()
                .orElseThrow();
        var shell = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().putAll(environment);
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
