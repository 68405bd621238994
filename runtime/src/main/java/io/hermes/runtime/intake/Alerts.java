package io.hermes.runtime.intake;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.runtime.store.Refs;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Hermes's own trouble as ordinary events. An alert's id is its subject and its five minutes, so however many pods
 * raise it, it is stored once. Trouble with an alert raises none.
 */
public final class Alerts {

    private static final Duration WINDOW = Duration.ofMinutes(5);
    private static final int UNMATCHED_TO_ALERT = 10;
    private static final int MOST_A_WINDOW = 200;

    private final Clock clock;
    private final Queue<Message> unsent = new ConcurrentLinkedQueue<>();
    private final Set<String> raised = new HashSet<>();
    private final Cache<String, ArrayDeque<Long>> unmatched =
            CacheBuilder.newBuilder().maximumSize(10_000).build();
    private long window;

    public Alerts(Clock clock) {
        this.clock = clock;
    }

    /** Raises an alert if the delivery has just become a dead letter. Give its event, where that is at hand. */
    public void ifDead(Delivery delivery, @Nullable Event event) {
        if (delivery.state() == State.DEAD && (event == null || !isAlert(event))) {
            deadLetters(delivery.task(), delivery.reason());
        }
    }

    private void deadLetters(Task task, String reason) {
        raise(
                "dead_letters",
                task.route() + "/" + task.action() + "/" + reason,
                "Action %s of route %s has dead letters: %s".formatted(task.action(), task.route(), reason),
                Map.of("route", task.route(), "action", task.action(), "executor", task.executor(), "reason", reason));
    }

    public void circuitOpened(String executor, String lastFailure, Event cause) {
        if (!isAlert(cause)) {
            raise(
                    "circuit_opened",
                    executor,
                    "The circuit of executor %s opened, and its deliveries wait".formatted(executor),
                    Map.of("executor", executor, "last_failure", lastFailure));
        }
    }

    /** Deliveries wait for a resource that is gone. Its id holds the start, so it is stored once however long that lasts. */
    public void stranded(String kind, String name, String reason, Instant since, String message, String remedy) {
        raise(
                "stranded",
                name + "/" + reason,
                unused -> since.toEpochMilli(),
                "%s %s: %s".formatted(kind, name, message),
                Map.of("kind", kind, "name", name, "reason", reason, "since", since.toString(), "remedy", remedy));
    }

    void undecodable(Event event) {
        if (!isAlert(event)) {
            raise(
                    "undecodable",
                    event.collector(),
                    "Collector %s could not read a message. Fix it, then reroute the undecodable events"
                            .formatted(event.collector()),
                    Map.of("collector", event.collector()));
        }
    }

    /** The id that {@link #circuitOpened} gives its alert at this time. */
    public static String circuitOpenedId(String executor, long atMillis) {
        return "circuit_opened/" + executor + "/" + atMillis / WINDOW.toMillis();
    }

    void spoolCorrupt(Path keptAt, long bytes) {
        raise(
                "spool_corrupt",
                String.valueOf(keptAt.getFileName()),
                "%d bytes of the spool could not be read, and were kept in %s".formatted(bytes, keptAt),
                Map.of("file", keptAt.toString(), "bytes", bytes));
    }

    void repeat(Event event) {
        raise(
                "repeat",
                event.collector(),
                "Collector %s got a known id with another body, which was not delivered".formatted(event.collector()),
                Map.of("collector", event.collector(), "id", event.id(), "type", event.type()));
    }

    synchronized void unmatched(Event event) {
        if (isAlert(event)) {
            return;
        }
        long now = clock.millis();
        String subject = event.collector() + "/" + event.type();
        ArrayDeque<Long> times = unmatched.asMap().computeIfAbsent(subject, unused -> new ArrayDeque<>());
        times.addLast(now);
        if (times.size() == UNMATCHED_TO_ALERT && now - times.removeFirst() <= WINDOW.toMillis()) {
            times.clear();
            raise(
                    "unmatched",
                    event.collector() + "/" + Long.toHexString(Refs.hash(event.type())),
                    "No route matched %d events of one type from collector %s in five minutes"
                            .formatted(UNMATCHED_TO_ALERT, event.collector()),
                    Map.of("collector", event.collector(), "type", event.type()));
        }
    }

    private static boolean isAlert(Event event) {
        return event.collector().equals(Rules.ALERTS) && event.type().startsWith("hermes.");
    }

    private void raise(String kind, String subject, String summary, Map<String, Object> facts) {
        raise(kind, subject, LongUnaryOperator.identity(), summary, facts);
    }

    /** {@code occasion} makes the id's last part of the present five minutes. */
    private synchronized void raise(
            String kind, String subject, LongUnaryOperator occasion, String summary, Map<String, Object> facts) {
        long current = clock.millis() / WINDOW.toMillis();
        if (current != window) {
            window = current;
            raised.clear();
        }
        String id = kind + "/" + subject + "/" + occasion.applyAsLong(window);
        if (raised.size() < MOST_A_WINDOW && raised.add(id)) {
            Map<String, Object> payload = new TreeMap<>(facts);
            payload.put("summary", summary);
            unsent.add(Message.of(Body.json(payload)).withId(id).withType("hermes." + kind));
        }
    }

    /** Stores the alerts that have been raised. They stay here while that fails. */
    public void send(StoringIntake intake) {
        List<Message> messages = List.copyOf(unsent);
        if (!messages.isEmpty()) {
            intake.acceptOwn(Rules.ALERTS, messages, null).join();
            messages.forEach(sent -> unsent.remove());
        }
    }
}
