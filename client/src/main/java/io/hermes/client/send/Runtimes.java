package io.hermes.client.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.client.SendResult;
import io.hermes.client.support.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Spreads topics over runtimes by rendezvous hashing: adding or removing one moves only its own share. */
public final class Runtimes {
    private static final Logger LOG = LoggerFactory.getLogger("io.hermes.client");

    private final Settings settings;
    private final List<Collector> collectors;

    public Runtimes(Settings settings) {
        this.settings = settings;
        this.collectors = settings.endpoints().stream()
                .map(endpoint -> new Collector(endpoint, settings))
                .toList();
    }

    public List<Collector> all() {
        return collectors;
    }

    public Collector of(String topic) {
        return choose(collectors, Collector::url, topic);
    }

    static <T> T choose(List<T> runtimes, Function<T, String> url, String topic) {
        return Collections.max(runtimes, Comparator.comparing(runtime -> hash(url.apply(runtime) + " " + topic)));
    }

    static UUID hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    /** Posts each event once to its topic's runtime, and returns the results in the order of the events. */
    public List<SendResult> post(List<Envelope> events) {
        Map<Collector, Iterator<SendResult>> answers = new HashMap<>();
        events.stream()
                .collect(Collectors.groupingBy(event -> of(event.topic())))
                .forEach(
                        (runtime, own) -> answers.put(runtime, runtime.post(own).iterator()));
        List<SendResult> results = new ArrayList<>();
        for (Envelope event : events) {
            results.add(answers.getOrDefault(of(event.topic()), Collections.emptyIterator())
                    .next());
        }
        return results;
    }

    /** Tells the application of an event that failed after its sender was told that it was safe. */
    public void failedForGood(SendResult result) {
        try {
            settings.observer().failed(result);
            settings.onFailure().accept(of(result.topic()).reported(result));
        } catch (RuntimeException e) {
            LOG.error("The onFailure callback threw for event {}", result.id(), e);
        }
    }
}
