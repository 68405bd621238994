package io.hermes.operator;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ReconciliationPoolTest {
    @Test
    void aNewEditRunsBeforeTheWorkThatWaits() throws InterruptedException {
        ExecutorService pool = new ReconciliationPool(1);
        var busy = new CompletableFuture<Void>();
        List<String> ran = new CopyOnWriteArrayList<>();
        pool.execute(busy::join);
        pool.execute(() -> ran.add("status"));
        pool.execute(() -> ran.add("edit"));

        busy.complete(null);
        pool.shutdown();

        assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        assertThat(ran).containsExactly("edit", "status");
    }

    @Test
    void aPauseWaitsForTheWorkUnderWayAndHoldsBackTheRest() throws InterruptedException {
        var pool = new ReconciliationPool(2);
        var begun = new CompletableFuture<Void>();
        var busy = new CompletableFuture<Void>();
        List<String> ran = new CopyOnWriteArrayList<>();
        pool.execute(() -> {
            begun.complete(null);
            busy.join();
            ran.add("under way");
        });
        begun.join();
        var pausing = new Thread(() -> pool.pauseFor(() -> ran.add("pause")));
        pausing.start();
        eventually().until(pausing::getState, Thread.State.WAITING::equals);
        pool.execute(() -> ran.add("later"));

        busy.complete(null);
        pool.shutdown();

        assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        assertThat(ran).containsExactly("under way", "pause", "later");
    }
}
