package io.hermes.client.send;

import io.hermes.client.SendResult;
import io.hermes.client.SendResult.Status;
import io.hermes.client.support.Loop;
import io.hermes.client.support.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends one runtime's queued events, one batch at a time, so that they are stored in the order they were sent. */
final class Lane {
    private final Thread thread = new Thread(this::run, "hermes-send");
    private final Collector collector;
    private final @Nullable DiskBuffer buffer;
    private final Waiting waiting;
    private final long memoryLimit;
    private boolean failedWhileClosing;

    Lane(Collector collector, @Nullable DiskBuffer buffer, Settings.Batching batching) {
        this.collector = collector;
        this.buffer = buffer;
        this.waiting = new Waiting(batching);
        this.memoryLimit = batching.memoryLimit();
        thread.setDaemon(true);
        thread.start();
    }

    CompletableFuture<SendResult> add(Envelope event) {
        var item = new Waiting.Item(event, System.nanoTime(), new CompletableFuture<>());
        if (!waiting.offer(item)) {
            String why = "The memory buffer for " + collector.url() + " is full: " + event.bytes().length
                    + " more bytes would pass its memoryLimit of " + memoryLimit + ". Wait for earlier results.";
            item.result().complete(collector.reported(event.result(Status.BUFFER_FULL, why)));
        }
        return item.result();
    }

    private void run() {
        try {
            for (List<Waiting.Item> batch = waiting.take(); !batch.isEmpty(); batch = waiting.take()) {
                send(batch);
            }
        } catch (InterruptedException e) {
            // Nobody may queue what nobody sends.
            waiting.close();
            run();
        }
    }

    private void send(List<Waiting.Item> batch) {
        try {
            List<SendResult> results = results(
                    batch.stream().map(Waiting.Item::event).toList(),
                    batch.get(0).since());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).result().complete(collector.reported(results.get(i)));
            }
        } catch (RuntimeException e) {
            batch.forEach(item -> item.result().completeExceptionally(e));
        }
    }

    private List<SendResult> results(List<Envelope> events, long since) {
        Optional<List<SendResult>> buffered = buffer == null ? Optional.empty() : buffer.addBehindOthers(events);
        if (buffered.isPresent()) {
            return buffered.get();
        }
        if (failedWhileClosing) {
            return unbuffered(events, "The agent closed while " + collector.url() + " was unavailable");
        }
        List<SendResult> results = new ArrayList<>(collector.postPatiently(events, 0, since, waiting::isClosed));
        SendResult last = results.get(results.size() - 1);
        if (results.removeIf(result -> result.status() == Status.UNAVAILABLE)) {
            List<Envelope> rest = events.subList(results.size(), events.size());
            failedWhileClosing = buffer == null && waiting.isClosed();
            results.addAll(buffer == null ? unbuffered(rest, last.message()) : buffer.add(rest));
        }
        return results;
    }

    private static List<SendResult> unbuffered(List<Envelope> events, String why) {
        String message = why + ". With a bufferFolder, the event would wait on disk.";
        return events.stream()
                .map(event -> event.result(Status.UNAVAILABLE, message))
                .toList();
    }

    long bytesInMemory() {
        return waiting.bytes();
    }

    void stop() {
        waiting.close();
    }

    void awaitEnd() {
        Loop.join(thread);
    }
}
