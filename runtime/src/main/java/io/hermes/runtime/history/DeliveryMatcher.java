package io.hermes.runtime.history;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Task;
import io.hermes.rules.explain.SafeText;
import io.hermes.rules.match.Route;
import io.hermes.runtime.history.Filter.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges a filter's executor and message, which take an event's attempts to tell. */
record DeliveryMatcher(Filter filter, History history, Redactions redactions) {
    private static final int MESSAGE_READ = 1000;

    /** Those of these events that have the filter's executor and message. */
    List<ListedEvent> matching(List<ListedEvent> events) {
        Set<UUID> refs;
        if (filter.has(Field.MESSAGE)) {
            refs = messages(events).keySet().stream().map(Delivery::event).collect(Collectors.toSet());
        } else if (filter.has(Field.EXECUTOR)) {
            refs = executors(events).keySet();
        } else {
            return events;
        }
        return events.stream().filter(event -> refs.contains(event.ref())).toList();
    }

    /**
     * The executors by which each event matches: those that have it and those that delivered it. Without a status, also
     * those that its chains will reach. With the status succeeded, only the one that delivered each action last.
     */
    SetMultimap<UUID, String> executors(List<ListedEvent> events) {
        SetMultimap<UUID, String> executors = HashMultimap.create();
        Multimap<UUID, Task> successes = filter.needsDelivery() ? ImmutableMultimap.of() : history.successes(events);
        for (ListedEvent event : events) {
            Stream<Task> owed = filter.matching(event).map(Delivery::task);
            Stream<Task> others = Stream.empty();
            if (!filter.has(Field.STATUS) && !filter.needsDelivery()) {
                others = Stream.concat(
                        successes.get(event.ref()).stream(),
                        event.deliveries().stream().flatMap(delivery -> following(delivery.task())));
            } else if (event.status() == EventStatus.SUCCEEDED && filter.allows(EventStatus.SUCCEEDED)) {
                Map<Task, Task> last = new HashMap<>();
                successes.get(event.ref()).forEach(task -> last.put(task.on("", false), task));
                others = last.values().stream();
            }
            Stream.concat(owed, others.filter(filter::names))
                    .forEach(task -> executors.put(event.ref(), task.executor()));
        }
        return executors;
    }

    /** Whether a later action of this one's chain has the filter's executor. */
    boolean leadsToExecutor(Task task) {
        return !filter.has(Field.STATUS)
                && !filter.needsDelivery()
                && following(task).anyMatch(filter::names);
    }

    private Stream<Task> following(Task task) {
        return redactions.rules().route(task.route()).filter(Route::isChain).stream()
                .flatMap(route -> route.actions().stream()
                        .dropWhile(action -> !action.name().equals(task.action()))
                        .skip(1)
                        .map(action -> new Task(route.name(), action.name(), route.executorOf(action), false)));
    }

    /** The matching deliveries, each with the pattern of its last message as a Viewer sees that. */
    Map<Delivery, String> messages(List<ListedEvent> events) {
        Map<Delivery, History.LastMessage> last =
                history.lastMessages(events.stream().flatMap(filter::matching).toList(), MESSAGE_READ);
        String asked = filter.get(Field.MESSAGE);
        Map<Delivery, String> patterns = new HashMap<>();
        for (ListedEvent event : events) {
            boolean hides = !redactions.paths(event).isEmpty();
            filter.matching(event).forEach(delivery -> {
                History.LastMessage said = last.getOrDefault(delivery, History.LastMessage.NONE);
                String shown = hides ? SafeText.ofAttempt(said.reason(), said.called(), said.text()) : said.text();
                String pattern = MessagePattern.of(shown, event.id(), event.key());
                if (asked == null
                        || asked.equals(pattern)
                        || MessagePattern.of(asked, event.id(), event.key()).equals(pattern)) {
                    patterns.put(delivery, pattern);
                }
            });
        }
        return patterns;
    }
}
