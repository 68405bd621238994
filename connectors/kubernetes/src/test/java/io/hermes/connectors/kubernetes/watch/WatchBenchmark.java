package io.hermes.connectors.kubernetes.watch;

import static io.hermes.testkit.Endpoints.eventually;

import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.TestRuntime.Store;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times changes of 2 KB objects from an API server on loopback until they are stored, and prints a table. */
class WatchBenchmark {
    private static final int OBJECTS = 5_000;
    private static final int CHANGES = 20_000;
    private static final int ROUNDS = 3;
    private static final String TEXT = "a line of ordinary configuration, ".repeat(55);

    @TempDir
    Path folder;

    private long expected;

    @Test
    void rates() throws IOException {
        System.out.println(
                "| Store | Changes a second | Of which when drops all but one | Objects a second in a new list |");
        for (Store store : Store.values()) {
            expected = 0;
            try (var cluster = new ObjectServer();
                    var hermes = new TestRuntime(folder.resolve(store.name())).on(store)) {
                System.setProperty("kubeconfig", cluster.kubeconfig(folder).toString());
                hermes.start(Yaml.collector("it", """
                        kubernetes: {serviceAccountName: a, watch: {apiVersion: v1, kind: ConfigMap}, when: object.wanted}, onUnmatched: Quiet"""));
                eventually().until(() -> cluster.watches() == 1);
                for (int round = 0; round < ROUNDS; round++) {
                    long all = rate(hermes, CHANGES, CHANGES, count -> change(cluster, count, true));
                    long dropped = rate(hermes, CHANGES, 1, count -> change(cluster, count, false));
                    long listed =
                            rate(hermes, OBJECTS, OBJECTS, count -> cluster.unseen(() -> change(cluster, count, true)));
                    System.out.printf("| %s | %d | %d | %d |%n", store, all, dropped, listed);
                }
            } finally {
                System.clearProperty("kubeconfig");
            }
        }
    }

    /** The server sends nothing while it is locked, so the time of making the changes is not counted. */
    private static void change(ObjectServer cluster, int count, boolean wanted) {
        synchronized (cluster) {
            for (int i = 0; i < count; i++) {
                cluster.put(
                        "o" + i % OBJECTS,
                        "{'wanted': %s, 'data': {'text': '%s'}}".formatted(wanted || i == count - 1, TEXT));
            }
        }
    }

    private long rate(TestRuntime hermes, int changes, int events, IntConsumer make) {
        make.accept(changes);
        long started = System.nanoTime();
        expected += events;
        eventually().atMost(Duration.ofMinutes(2)).until(() -> hermes.count("unmatched") == expected);
        return changes * 1_000_000_000L / (System.nanoTime() - started);
    }
}
