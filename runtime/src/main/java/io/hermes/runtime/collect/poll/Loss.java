package io.hermes.runtime.collect.poll;

/**
 * Messages that their broker removed before they were read.
 *
 * @param partition empty where the topic has none
 * @param from the position at which reading should have gone on
 * @param count an upper bound, or {@link #UNKNOWN}
 */
public record Loss(String topic, String partition, String from, long count) {
    /** The count where the broker has forgotten its reader, and with it whatever was waiting. */
    public static final long UNKNOWN = 0;

    /** Names the topic and its partition. */
    String place() {
        return partition.isEmpty() ? topic : topic + ", partition " + partition;
    }

    Loss plus(Loss later) {
        return new Loss(topic, partition, from, count + later.count);
    }
}
