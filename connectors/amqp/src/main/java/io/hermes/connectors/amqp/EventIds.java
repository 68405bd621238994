package io.hermes.connectors.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.rabbitmq.client.Delivery;
import io.hermes.rules.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Gives each of a queue's messages a new id. A message has no place in its queue, and an id made from its content would drop
 * an equal message, and let people test guesses at a redacted value. One thread uses this.
 */
final class EventIds {
    /** A quorum queue counts in these how often it has delivered a message. */
    private static final Set<String> COUNTERS = Set.of("x-delivery-count", "x-acquired-count");

    private final ListMultimap<HashCode, String> storedAndComingAgain = ArrayListMultimap.create();

    List<String> name(List<Delivery> batch) {
        List<String> ids = new ArrayList<>(batch.size());
        for (Delivery delivery : batch) {
            List<String> stored = delivery.getEnvelope().isRedeliver() && !storedAndComingAgain.isEmpty()
                    ? storedAndComingAgain.get(fingerprint(delivery))
                    : List.of();
            ids.add(stored.isEmpty() ? Event.newId(Instant.now()) : stored.remove(0));
        }
        // A queue gives what it took back before anything new, so the rest has gone to other pods.
        if (batch.stream().anyMatch(delivery -> !delivery.getEnvelope().isRedeliver())) {
            storedAndComingAgain.clear();
        }
        return ids;
    }

    /**
     * The batch is stored, but its channel has closed. A store that is always slower than the server's {@code
     * consumer_timeout} would otherwise get the same batch for ever. Each id is given back once, so none hides an equal message.
     */
    void expectAgain(List<Delivery> batch, List<String> ids) {
        storedAndComingAgain.clear();
        for (int i = 0; i < batch.size(); i++) {
            storedAndComingAgain.put(fingerprint(batch.get(i)), ids.get(i));
        }
    }

    private static HashCode fingerprint(Delivery delivery) {
        Hasher hash = Hashing.sha256().newHasher();
        AmqpMessages.headers(delivery).forEach((name, value) -> {
            if (!COUNTERS.contains(name)) {
                hash.putString(name + '\0' + value + '\0', UTF_8);
            }
        });
        return hash.putBytes(delivery.getBody()).hash();
    }
}
