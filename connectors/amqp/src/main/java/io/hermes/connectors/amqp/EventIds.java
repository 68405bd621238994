package io.hermes.connectors.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.rabbitmq.client.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.rules.webhook.Credentials;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Gives a queue's messages their events' ids. A message has no place in a queue, so one that is delivered again can be told
 * only by its fingerprint, and only if no other message has the same: a <em>twin</em>. A message with a message id is named
 * by its fingerprint until that proves to have twins. Any other gets a new id each time. One thread uses this.
 */
final class EventIds {
    private static final int MOST_TWINS = 10_000;
    /** A quorum queue counts in these how often it has delivered a message. */
    private static final Set<String> COUNTERS = Set.of("x-delivery-count", "x-acquired-count");

    private final String queue;
    private final Set<String> twins = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .maximumSize(MOST_TWINS)
            .<String, Boolean>build()
            .asMap());
    private final ListMultimap<String, String> storedAndComingAgain = ArrayListMultimap.create();

    // These are about the batch in hand.
    private final List<String> ids = new ArrayList<>();
    private final Set<String> neverStored = new HashSet<>();
    private final Map<String, String> replaced = new HashMap<>();

    EventIds(String queue) {
        this.queue = queue;
    }

    /** Begins a batch. */
    List<String> name(List<Delivery> batch) {
        ids.clear();
        neverStored.clear();
        replaced.clear();
        List<String> prints = batch.stream()
                .map(each -> hasMessageId(each) || isExpected(each) ? fingerprint(each) : "")
                .toList();
        Set<String> seen = new HashSet<>();
        prints.stream().filter(print -> !print.isEmpty() && !seen.add(print)).forEach(twins::add);
        for (Delivery delivery : batch) {
            ids.add(name(delivery, prints.get(ids.size())));
        }
        return List.copyOf(ids);
    }

    private String name(Delivery delivery, String print) {
        if (isExpected(delivery) && storedAndComingAgain.containsKey(print)) {
            return storedAndComingAgain.get(print).remove(0);
        }
        if (!hasMessageId(delivery) || twins.contains(print)) {
            return newId();
        }
        if (!delivery.getEnvelope().isRedeliver()) {
            neverStored.add(print);
        }
        return print;
    }

    private boolean isExpected(Delivery delivery) {
        return delivery.getEnvelope().isRedeliver() && !storedAndComingAgain.isEmpty();
    }

    /** The batch in hand is stored, but its channel has closed, as at the server's {@code consumer_timeout}. */
    void expectAgain(List<Delivery> batch) {
        storedAndComingAgain.clear();
        for (int i = 0; i < batch.size(); i++) {
            storedAndComingAgain.put(fingerprint(batch.get(i)), current(ids.get(i)));
        }
    }

    /** The store has this id already. If its message cannot have been stored before, it is a twin and gets another id. */
    boolean replaceIfTwin(String id) {
        if (!neverStored.remove(id)) {
            return false;
        }
        twins.add(id);
        replaced.put(id, newId());
        return true;
    }

    /** An attempt to store this message has failed, but may yet have committed. */
    void mayBeStored(String id) {
        neverStored.remove(id);
    }

    String current(String id) {
        return replaced.getOrDefault(id, id);
    }

    private String newId() {
        return queue + "/" + Event.newId(Instant.now());
    }

    private static boolean hasMessageId(Delivery delivery) {
        return !Strings.isNullOrEmpty(delivery.getProperties().getMessageId());
    }

    private String fingerprint(Delivery delivery) {
        Hasher hash = Hashing.sha256().newHasher();
        AmqpMessages.headers(delivery).forEach((name, value) -> {
            // People see an id, and must not be able to test guesses at a credential with it.
            if (!COUNTERS.contains(name) && !Credentials.isCredentialName(name.toLowerCase(Locale.ROOT))) {
                hash.putString(name + '\0' + value + '\0', UTF_8);
            }
        });
        return queue + "/" + hash.putBytes(delivery.getBody()).hash().toString().substring(0, 32);
    }
}
