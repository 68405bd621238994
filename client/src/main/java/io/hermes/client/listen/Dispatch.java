package io.hermes.client.listen;

import io.hermes.client.PayloadMapper;
import io.hermes.client.inbox.Inbox;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which listener takes which topic of which queue. It never changes, and no topic has two. */
public final class Dispatch {
    public static final Dispatch NONE = new Dispatch(List.of());

    private final List<Listener> listeners;
    private final Map<String, List<Listener>> byQueue;

    private Dispatch(List<Listener> listeners) {
        this.listeners = listeners;
        byQueue = listeners.stream().collect(Collectors.groupingBy(Listener::queue));
    }

    /** Adds the methods of these objects, or fails if any of them could not work. */
    public Dispatch with(Collection<?> targets, PayloadMapper json, @Nullable Inbox inbox) {
        List<Listener> all = new ArrayList<>(listeners);
        for (Object target : targets) {
            for (Listener added : Listener.allOf(target, json)) {
                all.forEach(earlier -> requireApart(earlier, added));
                if (added.options().inbox()) {
                    if (inbox == null) {
                        throw new IllegalArgumentException("The listener " + added + " has inbox = true, which needs an"
                                + " agent built with inbox(dataSource) or outbox(dataSource). The Spring Boot starter does so"
                                + " where there is one DataSource, or a primary one.");
                    }
                    inbox.open();
                }
                all.add(added);
            }
        }
        return new Dispatch(List.copyOf(all));
    }

    private static void requireApart(Listener one, Listener other) {
        if (!one.queue().equals(other.queue())) {
            return;
        }
        String both = "The listeners " + one + " and " + other + " of the queue " + one.queue() + " both take ";
        if (one.topics().isEmpty() && other.topics().isEmpty()) {
            throw new IllegalArgumentException(both + "every topic. Give each its own, as in @HermesListener(topic ="
                    + " \"order.paid\"), or its own queue. For more calls at once, raise concurrency.");
        }
        for (String ours : one.topics()) {
            for (String theirs : other.topics()) {
                if (covers(ours, theirs) || covers(theirs, ours)) {
                    throw new IllegalArgumentException(both + (covers(ours, theirs) ? theirs : ours)
                            + ". An event goes to one method, so give each its own topics or its own queue.");
                }
            }
        }
    }

    private static boolean covers(String pattern, String topic) {
        return pattern.endsWith("*") ? topic.regionMatches(0, pattern, 0, pattern.length() - 1) : pattern.equals(topic);
    }

    Set<String> queues() {
        return byQueue.keySet();
    }

    List<Listener> of(String queue) {
        return byQueue.getOrDefault(queue, List.of());
    }

    /** Gives a message that no listener takes back to Hermes: another version of the application may know it. */
    public Optional<Listener> choose(String queue, Message message, Verdicts verdicts) {
        String topic = message.text("type");
        Listener forTheRest = null;
        for (Listener listener : of(queue)) {
            List<String> topics = listener.topics();
            if (topics.isEmpty()) {
                forTheRest = listener;
            } else if (topics.stream().anyMatch(pattern -> covers(pattern, topic))) {
                return Optional.of(listener);
            }
        }
        if (forTheRest == null) {
            String why = "no listener of the queue " + queue + " takes the topic " + topic;
            verdicts.settle(message.receipt(), Verdict.nack("Nacked", why, false));
            verdicts.flush();
        }
        return Optional.ofNullable(forTheRest);
    }
}
