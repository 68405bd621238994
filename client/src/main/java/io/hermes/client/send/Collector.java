package io.hermes.client.send;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.client.SendResult;
import io.hermes.client.SendResult.Status;
import io.hermes.client.support.Endpoint;
import io.hermes.client.support.Settings;
import io.hermes.client.support.Warnings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** One runtime's webhook collector, as its sender sees it. Results come in the order of the events. */
public final class Collector {
    private static final String BATCH = "application/cloudevents-batch+json";
    private static final long FIRST_PAUSE_NANOS = 50_000_000;
    private static final long LONGEST_PAUSE_NANOS = 800_000_000;

    private final Warnings warnings = new Warnings();
    private final Endpoint endpoint;
    private final Settings settings;

    Collector(Endpoint endpoint, Settings settings) {
        this.endpoint = endpoint;
        this.settings = settings;
    }

    public String url() {
        return endpoint.url();
    }

    /** Only this waits for a route with {@code respondAfter: Delivered}, and for less than a request may take. */
    public SendResult send(Envelope event) {
        long seconds =
                settings.patience().timeout().multipliedBy(4).dividedBy(5).toSeconds();
        return reported(postPatiently(List.of(event), seconds, System.nanoTime(), () -> false)
                .get(0));
    }

    /** Asks with an empty batch, and says why the collector would not take an event. */
    public Optional<String> probe() {
        try {
            Endpoint.Answer answer = request(List.of(), 0);
            return answer.status() < 300 ? Optional.empty() : Optional.of(answer.describe());
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** Logs a failure, because a result is easily ignored. */
    SendResult reported(SendResult result) {
        if (!result.isSuccess()) {
            warnings.warn("Event " + result.id() + " failed with " + result.status() + ": " + result.message());
        }
        return result;
    }

    /** Posts, and repeats while Hermes is unavailable, until {@code retryFor} has passed since {@code start}. */
    List<SendResult> postPatiently(List<Envelope> events, long waitSeconds, long start, BooleanSupplier giveUp) {
        long deadline = start + settings.patience().retryFor().toNanos();
        List<SendResult> results = new ArrayList<>();
        for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_NANOS)) {
            List<SendResult> latest = post(events.subList(results.size(), events.size()), waitSeconds);
            long left = deadline - System.nanoTime();
            if (left <= 0 || giveUp.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                results.addAll(latest);
            } else {
                latest.stream()
                        .takeWhile(result -> result.status() != Status.UNAVAILABLE)
                        .forEach(results::add);
            }
            if (results.size() == events.size()) {
                return results;
            }
            LockSupport.parkNanos(Math.min(left, ThreadLocalRandom.current().nextLong(pause / 2, pause)));
        }
    }

    /** Posts once. When an event is unavailable or denied, so are all after it, which keeps their order. */
    public List<SendResult> post(List<Envelope> events) {
        return post(events, 0);
    }

    /** Hermes waits so long at most for deliveries. A batch waits for none, or one slow route would hold up all. */
    private Endpoint.Answer request(List<Envelope> events, long waitSeconds) throws IOException {
        return endpoint.post(
                settings.path(),
                settings.token(),
                BATCH,
                Envelope.batch(events),
                settings.patience().timeout(),
                "Prefer",
                "wait=" + waitSeconds);
    }

    private List<SendResult> post(List<Envelope> events, long waitSeconds) {
        Endpoint.Answer answer;
        try {
            answer = request(events, waitSeconds);
        } catch (IOException e) {
            return all(events, Status.UNAVAILABLE, String.valueOf(e.getMessage()));
        }
        JsonNode receipts = answer.body().path("events");
        if (receipts.size() == events.size()) {
            return IntStream.range(0, events.size())
                    .mapToObj(i -> result(events.get(i), receipts.path(i)))
                    .toList();
        }
        if (answer.status() == 400 || answer.status() == 413) {
            return events.size() == 1 ? all(events, Status.REFUSED, answer.describe()) : postHalves(events);
        }
        if (answer.status() < 300) {
            return all(
                    events,
                    Status.DENIED,
                    answer.describe() + ", but without one receipt for each event."
                            + " It must be a webhook collector with Bearer verification and no split.");
        }
        return all(events, answer.isTransient() ? Status.UNAVAILABLE : Status.DENIED, answer.describe());
    }

    /** Finds the event that spoils a batch, or a size that the collector takes. */
    private List<SendResult> postHalves(List<Envelope> events) {
        int half = events.size() / 2;
        List<SendResult> results = new ArrayList<>(post(events.subList(0, half)));
        List<Envelope> rest = events.subList(half, events.size());
        SendResult last = results.get(half - 1);
        results.addAll(mayPassLater(last) ? all(rest, last.status(), last.message()) : post(rest));
        return results;
    }

    /** Whether the trouble lies with the runtime or the set-up, and not with the event. */
    public static boolean mayPassLater(SendResult result) {
        return result.status() == Status.UNAVAILABLE || result.status() == Status.DENIED;
    }

    private SendResult result(Envelope event, JsonNode receipt) {
        String status = receipt.path("status").asText();
        // A duplicate is no better off than its first copy.
        if (receipt.path("first").asText().equals("unmatched")) {
            status = "unmatched";
        }
        return switch (status) {
            case "accepted", "spooled" -> event.result(Status.STORED, "");
            case "delivered" -> new SendResult(event.id(), event.topic(), Status.STORED, "", true);
            case "pending" ->
                event.result(Status.STORED, "It is pending: Hermes has not yet delivered it, and keeps trying.");
            case "duplicate" ->
                event.result(Status.DUPLICATE, receipt.path("detail").asText(""));
            case "unmatched", "rejected" ->
                event.result(
                        Status.NO_ROUTE,
                        "No route at " + url() + " matches this event of the topic " + event.topic()
                                + ". Hermes keeps it as unmatched; 'hermes explain' shows why, and 'hermes replay' sends it once a route matches.");
            case "dead" -> event.result(Status.DEAD, receipt.path("detail").asText(status));
            default -> event.result(Status.REFUSED, receipt.path("detail").asText(status));
        };
    }

    private static List<SendResult> all(List<Envelope> events, Status status, String message) {
        return events.stream().map(event -> event.result(status, message)).toList();
    }
}
