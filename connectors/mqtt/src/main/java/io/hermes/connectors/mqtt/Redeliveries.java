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
 *
 * <p>Where an id comes back at once, a new and equal reading could pass for a repeat. Storing twice is the lesser harm, so
 * nothing is remembered until the server has passed over an id that it knew to be free.
 */
final class Redeliveries {
    private static final int MOST = 2 * MqttServer.RECEIVE_MAXIMUM;
    private static final int IDS = 0xffff;

    private final Set<Long> expected;
    private final Queue<Long> unconfirmed = new ArrayDeque<>();
    private long count;
    private int lastId;
    private boolean reusesIds;
    private boolean countsUp;
    // As values of count: the first new message, and the last that may have been sent before its id was free again.
    private long firstNew = Long.MAX_VALUE;
    private long sentBeforeFree = Long.MAX_VALUE;

    /** @param stored what {@link #toStore} last gave on the connection before */
    Redeliveries(boolean countsUp, Collection<Long> stored) {
        this.countsUp = countsUp;
        expected = new HashSet<>(stored);
    }

    /** Notes a message that is about to be stored and acknowledged, and tells whether it has been stored before. */
    boolean isRepeat(Received message) {
        if (message.qos() == 0) {
            return false;
        }
        count++;
        if (!message.again()) {
            expected.clear();
            int step = Math.floorMod(message.packetId() - lastId, IDS);
            reusesIds |= lastId != 0 && (step == 0 || step > IDS / 2);
            countsUp = !reusesIds && (countsUp || count > sentBeforeFree);
            firstNew = Math.min(firstNew, count);
            lastId = message.packetId();
        }
        long fingerprint = message.fingerprint();
        unconfirmed.add(fingerprint);
        forget(count - MOST);
        return expected.remove(fingerprint);
    }

    /** How many messages have been noted. */
    long count() {
        return count;
    }

    /**
     * The server has read the acknowledgements of this many.
     *
     * @param unnoted how many further messages have arrived
     */
    void confirm(long first, int unnoted) {
        if (first >= firstNew) {
            sentBeforeFree = Math.min(sentBeforeFree, count + unnoted);
        }
        forget(first);
    }

    boolean countsUp() {
        return countsUp;
    }

    private void forget(long first) {
        while (unconfirmed.size() > count - first) {
            unconfirmed.remove();
        }
    }

    /** The server has nothing more to repeat. */
    void expectNone() {
        expected.clear();
    }

    List<Long> toStore() {
        return !countsUp
                ? List.of()
                : Stream.concat(expected.stream(), unconfirmed.stream()).toList();
    }
}
