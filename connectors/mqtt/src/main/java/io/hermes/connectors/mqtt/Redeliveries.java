package io.hermes.connectors.mqtt;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a message that comes again from a new one that says the same. MQTT has no message id, but a server repeats a
 * message only on a new connection, flagged, under its old packet id, and before any new one. So this remembers the stored
 * messages whose acknowledgements the server may not have read.
 */
final class Redeliveries {
    private static final int MOST = 2 * MqttServer.RECEIVE_MAXIMUM;
    private static final int IDS = 0xffff;

    private final Set<Long> expected;
    private final Queue<Long> unconfirmed = new ArrayDeque<>();
    private long count;
    private int lastId;
    private boolean reusesIds;

    /** @param stored what {@link #toStore} last gave on the connection before */
    Redeliveries(Collection<Long> stored) {
        expected = new HashSet<>(stored);
    }

    /** Notes a message that is about to be stored and acknowledged, and tells whether it has been stored before. */
    boolean isRepeat(Received message) {
        if (message.qos() == 0) {
            return false;
        }
        if (!message.again()) {
            expected.clear();
            // Where an id comes back at once, a new and equal reading could pass for a repeat. Storing twice is the
            // lesser harm.
            int step = Math.floorMod(message.packetId() - lastId, IDS);
            reusesIds |= lastId != 0 && (step == 0 || step > IDS / 2);
            lastId = message.packetId();
        }
        long fingerprint = message.fingerprint();
        count++;
        unconfirmed.add(fingerprint);
        confirm(count - MOST);
        return expected.remove(fingerprint);
    }

    /** How many messages have been noted. */
    long count() {
        return count;
    }

    /** The server has read the acknowledgements of this many. */
    void confirm(long first) {
        while (unconfirmed.size() > count - first) {
            unconfirmed.remove();
        }
    }

    /** The server has nothing more to repeat. */
    void expectNone() {
        expected.clear();
    }

    List<Long> toStore() {
        return reusesIds
                ? List.of()
                : Stream.concat(expected.stream(), unconfirmed.stream()).toList();
    }
}
