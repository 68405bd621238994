package io.hermes.bench.driver;

import java.util.Arrays;
import java.util.BitSet;

/** The fate of every event, by its number. */
public final class Ledger {
    /** The totals so far. Delivered and repeated count actions; undelivered counts accepted events that lack one. */
    public record Counts(long sent, long accepted, long refused, long delivered, long repeated, long undelivered) {}

    private final int actions;
    private final BitSet arrivals = new BitSet();
    private final BitSet owed = new BitSet();
    private final BitSet timed = new BitSet();
    private final Timings arrivalTimes = new Timings();
    private long[] sentAt = new long[1 << 20];
    private boolean timing;
    private int sent;
    private long accepted;
    private long refused;
    private long delivered;
    private long repeated;
    private long undelivered;

    public Ledger(int actions) {
        this.actions = actions;
    }

    /** Makes the events sent from now on count towards latency, whenever they arrive, and forgets earlier ones. */
    public synchronized void startTiming() {
        timed.clear();
        arrivalTimes.start();
        timing = true;
    }

    public synchronized void stopTiming() {
        timing = false;
    }

    /** Gives the next event its number. */
    synchronized int send(long nanos) {
        if (sent == sentAt.length) {
            sentAt = Arrays.copyOf(sentAt, sent * 2);
        }
        sentAt[sent] = nanos;
        if (timing) {
            timed.set(sent);
        }
        return sent++;
    }

    synchronized void accept(int event, boolean expectDelivery) {
        accepted++;
        // The target may hear of an event before its sender does.
        if (expectDelivery && !whole(event)) {
            owed.set(event);
            undelivered++;
        }
    }

    synchronized void refuse() {
        refused++;
    }

    synchronized void arrive(int event, int action, long nanos) {
        if (arrivals.get(event * actions + action)) {
            repeated++;
            return;
        }
        arrivals.set(event * actions + action);
        delivered++;
        if (whole(event)) {
            undelivered -= owed.get(event) ? 1 : 0;
            if (timed.get(event)) {
                arrivalTimes.add(nanos - sentAt[event]);
            }
        }
    }

    private boolean whole(int event) {
        for (int action = 0; action < actions; action++) {
            if (!arrivals.get(event * actions + action)) {
                return false;
            }
        }
        return true;
    }

    public synchronized Counts counts() {
        return new Counts(sent, accepted, refused, delivered, repeated, undelivered);
    }

    /** The time from sending to the last action's arrival. */
    public synchronized double latencyMillis(double percentile) {
        return arrivalTimes.millis(percentile);
    }
}
