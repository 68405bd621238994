package io.hermes.connectors.sqs;

import com.google.common.collect.Lists;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.execute.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Reads a queue with one long poll while it is idle, and with more while they come back full. Those go on while a batch
 * is stored. A FIFO queue gives out no more of a group until what it gave is deleted, so they keep its order.
 */
final class SqsFeed implements Feed {
    static final Duration LONG_POLL = Duration.ofSeconds(10);
    static final Duration ANSWER = Duration.ofSeconds(5);
    private static final int MOST_POLLS = 32;
    private static final long WAIT_MILLIS = 250;

    private final QueueReader reader;
    private final Duration visibility;
    private final Workers workers;
    private final HiddenMessages hidden;
    private final List<CompletableFuture<Receipt>> polls = new ArrayList<>();
    private final BlockingQueue<CompletableFuture<Receipt>> answered = new LinkedBlockingQueue<>();
    private final List<Receipt> inHand = new ArrayList<>();
    private int wanted;

    SqsFeed(String name, QueueReader reader, Duration visibility) {
        this.reader = reader;
        this.visibility = visibility;
        workers = new Workers("sqs-" + name);
        hidden = new HiddenMessages(name, reader, visibility, workers);
    }

    @Override
    public Batch poll() throws InterruptedException, ExecutionException {
        if (wanted == 0) {
            // An empty batch means that all is well, which only an answer can show.
            wanted = 1;
            receive(Duration.ZERO).get();
        }
        inHand.clear();
        List<Message> messages = new ArrayList<>();
        long bytes = 0;
        var next = answered.poll(WAIT_MILLIS, TimeUnit.MILLISECONDS);
        for (;
                next != null;
                next = bytes < Batch.MAX_BYTES && messages.size() < Batch.MAX_MESSAGES ? answered.poll() : null) {
            polls.removeIf(Predicate.isEqual(next));
            Receipt receipt = next.get();
            inHand.add(receipt);
            messages.addAll(receipt.messages());
            bytes += receipt.bytes();
            wanted = pollsAfter(wanted, receipt);
        }
        while (polls.size() < wanted) {
            var unused = receive(LONG_POLL);
        }
        return Batch.of(messages);
    }

    /** Large messages get fewer polls, so that those under way hold about two batches. */
    static int pollsAfter(int polls, Receipt last) {
        int count = last.handles().size();
        int more = count == 0 ? -1 : count < QueueReader.FULL / 2 ? 0 : 1;
        int room = 2 * Batch.MAX_BYTES / Math.max(1, last.bytes());
        return Math.max(1, Math.min(polls + more, Math.min(room, MOST_POLLS)));
    }

    private CompletableFuture<Receipt> receive(Duration wait) {
        CompletableFuture<Receipt> poll = workers.run(() -> hidden.add(reader.receive(wait, visibility)));
        polls.add(poll);
        return poll.whenComplete((receipt, failure) -> answered.add(poll));
    }

    @Override
    public void acknowledge() throws InterruptedException, ExecutionException {
        inHand.forEach(hidden::remove);
        List<String> handles =
                inHand.stream().flatMap(receipt -> receipt.handles().stream()).toList();
        CompletableFuture.allOf(Lists.partition(handles, QueueReader.FULL).stream()
                        .map(some -> workers.run(() -> {
                            reader.delete(some);
                            return some;
                        }))
                        .toArray(CompletableFuture[]::new))
                .get();
    }

    @Override
    public void close() {
        // First, or they would take what is given back.
        polls.forEach(poll -> poll.cancel(true));
        hidden.close();
        workers.close();
        reader.close();
    }
}
