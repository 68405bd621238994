package io.hermes.connectors.kafka;

import io.hermes.runtime.collect.poll.Loss;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;

/** Does what {@code auto.offset.reset=earliest} does, and tells what that skips. */
final class KafkaPositions {
    private KafkaPositions() {}

    /** Moves the partitions that have no valid position to their oldest record. */
    static List<Loss> reset(Consumer<?, ?> consumer, InvalidOffsetException invalid, Duration timeout) {
        List<Loss> losses = new ArrayList<>();
        consumer.beginningOffsets(invalid.partitions(), timeout).forEach((partition, oldest) -> {
            if (invalid instanceof LogTruncationException truncation
                    && truncation.divergentOffsets().containsKey(partition)) {
                // A new leader lacks the end of what was read, and has written other records there.
                consumer.seek(partition, truncation.divergentOffsets().get(partition));
                return;
            }
            long wanted = invalid instanceof OffsetOutOfRangeException range
                    ? range.offsetOutOfRangePartitions().getOrDefault(partition, oldest)
                    : oldest;
            if (wanted < oldest) {
                losses.add(new Loss(
                        partition.topic(),
                        Integer.toString(partition.partition()),
                        Long.toString(wanted),
                        oldest - wanted));
            }
            consumer.seek(partition, oldest);
        });
        return losses;
    }
}
