package io.hermes.connectors.sqs;

import io.hermes.runtime.chore.Threads;
import io.hermes.runtime.execute.Workers;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Keeps messages hidden while they wait to be stored. If that fails they come again and are stored once, but each receipt
 * brings them closer to the queue's dead-letter queue.
 */
final class HiddenMessages implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HiddenMessages.class);
    private static final int TICKS_IN_A_TIMEOUT = 4;

    private final String name;
    private final QueueReader reader;
    private final Duration timeout;
    private final Workers workers;
    private final ScheduledExecutorService timer;
    // With whether a tick has seen it. Most are deleted before the second, and so cost no request.
    private final IdentityHashMap<Receipt, Boolean> held = new IdentityHashMap<>();
    private final AtomicBoolean warned = new AtomicBoolean();

    HiddenMessages(String name, QueueReader reader, Duration timeout, Workers workers) {
        this.name = name;
        this.reader = reader;
        this.timeout = timeout;
        this.workers = workers;
        timer = Executors.newSingleThreadScheduledExecutor(Threads.named("hide-" + name));
        long tick = timeout.toMillis() / TICKS_IN_A_TIMEOUT;
        var unused = timer.scheduleWithFixedDelay(this::extend, tick, tick, TimeUnit.MILLISECONDS);
    }

    synchronized Receipt add(Receipt receipt) {
        if (!receipt.handles().isEmpty()) {
            held.put(receipt, false);
        }
        return receipt;
    }

    synchronized void remove(Receipt receipt) {
        held.remove(receipt);
    }

    private synchronized void extend() {
        held.replaceAll((receipt, seen) -> {
            if (seen) {
                var unused = hide(receipt, timeout).whenComplete((done, failure) -> warnOnce(failure));
            }
            return true;
        });
    }

    private void warnOnce(@Nullable Throwable failure) {
        if (failure instanceof AwsServiceException && !warned.getAndSet(true)) {
            LOG.atWarn()
                    .addKeyValue("collector", name)
                    .log(
                            "Messages that wait to be stored cannot be kept hidden, and will come again: {}",
                            failure.getMessage());
        }
    }

    private CompletableFuture<?> hide(Receipt receipt, Duration time) {
        return workers.run(() -> {
            reader.hide(receipt.handles(), time);
            return receipt;
        });
    }

    private synchronized CompletableFuture<Void> giveBack() {
        return CompletableFuture.allOf(held.keySet().stream()
                .map(receipt -> hide(receipt, Duration.ZERO))
                .toArray(CompletableFuture[]::new));
    }

    /** Gives back what has not been stored, so that another pod need not wait for it. */
    @Override
    public void close() {
        timer.shutdownNow();
        try {
            giveBack().get(1, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // They come back when their time is up.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
