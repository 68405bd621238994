package io.hermes.runtime.intake;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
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
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Hermes's own trouble as ordinary events. An alert's id is its subject and its five minutes, so however many pods
 * raise it, it is stored once. Trouble with an alert raises none. An alert belongs to the namespace of its subject, and
 * each namespace has its own bounds.
 */
public final class Alerts {

    private static final Duration WINDOW = Duration.ofMinutes(5);
    private static final int UNMATCHED_TO_ALERT = 10;
    private static final int MOST_A_WINDOW = 200;

    private record Unsent(String collector, Message message) {}

    private final Clock clock;
    private final Queue<Unsent> unsent = new ConcurrentLinkedQueue<>();
    // Both are by the collector of a namespace's alerts.
    private final SetMultimap<String, String> raised = HashMultimap.create();
    private final Map<String, Cache<String, ArrayDeque<Long>>> unmatched = new HashMap<>();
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
                task.route(),
                "dead_letters",
                task.route() + "/" + task.action() + "/" + reason,
                "Action %s of route %s has dead letters: %s".formatted(task.action(), task.route(), reason),
                Map.of("route", task.route(), "action", task.action(), "executor", task.executor(), "reason", reason));
    }

    public void circuitOpened(String executor, String lastFailure, Event cause) {
        if (!isAlert(cause)) {
            raise(
                    executor,
                    "circuit_opened",
                    executor,
                    "The circuit of executor %s opened, and its deliveries wait".formatted(executor),
                    Map.of("executor", executor, "last_failure", lastFailure));
        }
    }

    /** Deliveries wait for a resource that is gone. Its id holds the start, so it is stored once however long that lasts. */
    public void stranded(String kind, String name, String reason, Instant since, String message, String remedy) {
        raise(
                name,
                "stranded",
                name + "/" + reason,
                unused -> since.toEpochMilli(),
                "%s %s: %s".formatted(kind, name, message),
                Map.of("kind", kind, "name", name, "reason", reason, "since", since.toString(), "remedy", remedy));
    }

    void undecodable(Event event) {
        if (!isAlert(event)) {
            raise(
                    event.collector(),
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
                Rules.ALERTS,
                "spool_corrupt",
                String.valueOf(keptAt.getFileName()),
                "%d bytes of the spool could not be read, and were kept in %s".formatted(bytes, keptAt),
                Map.of("file", keptAt.toString(), "bytes", bytes));
    }

    void repeat(Event event) {
        raise(
                event.collector(),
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
        ArrayDeque<Long> times = unmatched
                .computeIfAbsent(
                        Rules.alertsAbout(event.collector()),
                        first -> CacheBuilder.newBuilder().maximumSize(10_000).build())
                .asMap()
                .computeIfAbsent(subject, unused -> new ArrayDeque<>());
        times.addLast(now);
        if (times.size() == UNMATCHED_TO_ALERT && now - times.removeFirst() <= WINDOW.toMillis()) {
            times.clear();
            raise(
                    event.collector(),
                    "unmatched",
                    event.collector() + "/" + Long.toHexString(Refs.hash(event.type())),
                    "No route matched %d events of one type from collector %s in five minutes"
                            .formatted(UNMATCHED_TO_ALERT, event.collector()),
                    Map.of("collector", event.collector(), "type", event.type()));
        }
    }

    private static boolean isAlert(Event event) {
        return Rules.isAlerts(event.collector()) && event.type().startsWith("hermes.");
    }

    private void raise(String about, String kind, String subject, String summary, Map<String, Object> facts) {
        raise(about, kind, subject, LongUnaryOperator.identity(), summary, facts);
    }

    /** {@code about} is the stored name of a resource. {@code occasion} makes the id's last part of the present five minutes. */
    private synchronized void raise(
            String about,
            String kind,
            String subject,
            LongUnaryOperator occasion,
            String summary,
            Map<String, Object> facts) {
        long current = clock.millis() / WINDOW.toMillis();
        if (current != window) {
            window = current;
            raised.clear();
        }
        String id = kind + "/" + subject + "/" + occasion.applyAsLong(window);
        String collector = Rules.alertsAbout(about);
        if (raised.get(collector).size() < MOST_A_WINDOW && raised.put(collector, id)) {
            Map<String, Object> payload = new TreeMap<>(facts);
            payload.put("summary", summary);
            unsent.add(new Unsent(
                    collector, Message.of(Body.json(payload)).withId(id).withType("hermes." + kind)));
        }
    }

    /** Stores the alerts that have been raised. They stay here while that fails. */
    public void send(StoringIntake intake) {
        unsent.stream().collect(Collectors.groupingBy(Unsent::collector)).forEach((collector, alerts) -> {
            intake.acceptOwn(collector, Lists.transform(alerts, Unsent::message), null)
                    .join();
            alerts.forEach(unsent::remove);
        });
    }
}
