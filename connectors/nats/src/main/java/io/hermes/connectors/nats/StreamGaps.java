package io.hermes.connectors.nats;

import static java.util.Objects.requireNonNullElse;

import io.hermes.runtime.collect.poll.Loss;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.Message;
import io.nats.client.api.ConsumerInfo;
import io.nats.client.api.DeliverPolicy;
import io.nats.client.api.RetentionPolicy;
import io.nats.client.api.StreamConfiguration;
import io.nats.client.api.StreamInfo;
import java.io.IOException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds messages that a stream's limits removed before the consumer came to them. The server passes over those without a
 * word, and leaves only a gap in the sequence.
 */
final class StreamGaps {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final JetStreamManagement server;
    private final String stream;
    private final String consumer;
    private long lookedAt = System.nanoTime() - BETWEEN_LOOKS.toNanos();
    private boolean telling;
    private @Nullable ZonedDateTime consumerMade;
    // The consumer's latest delivery that this pod knows of, and the last sequence that was delivered or reported by
    // then.
    private long delivery;
    private long sequence;

    StreamGaps(JetStreamManagement server, String stream, String consumer) {
        this.server = server;
        this.stream = stream;
        this.consumer = consumer;
    }

    /** What is gone ahead of the consumer. The next pull would wipe out the trace of it. */
    List<Loss> ahead() throws IOException {
        if (System.nanoTime() - lookedAt < BETWEEN_LOOKS.toNanos()) {
            return List.of();
        }
        lookedAt = System.nanoTime();
        try {
            // In this order, so that what another pod reads in between does not count.
            StreamInfo held = server.getStreamInfo(stream);
            ConsumerInfo reader = server.getConsumerInfo(stream, consumer);
            telling = gapIsLoss(held.getConfiguration(), reader);
            long reported = reader.getCreationTime().equals(consumerMade) ? sequence : 0;
            consumerMade = reader.getCreationTime();
            delivery = reader.getDelivered().getConsumerSequence();
            sequence = Math.max(reported, reader.getDelivered().getStreamSequence());
            return passTo(held.getStreamState().getFirstSequence());
        } catch (JetStreamApiException gone) {
            // The pull finds out what is missing, and mends or reports it.
            telling = false;
            return List.of();
        }
    }

    /** What the consumer skipped between two deliveries in a row. Between any others, another pod has had messages. */
    List<Loss> among(List<Message> taken) {
        List<Loss> losses = new ArrayList<>();
        for (Message message : taken) {
            var place = message.metaData();
            if (place.deliveredCount() == 1 && place.consumerSequence() > delivery) {
                if (place.consumerSequence() == delivery + 1) {
                    losses.addAll(passTo(place.streamSequence()));
                }
                delivery = place.consumerSequence();
                sequence = Math.max(sequence, place.streamSequence());
            }
        }
        return losses;
    }

    private List<Loss> passTo(long next) {
        long from = sequence + 1;
        if (!telling || next <= from) {
            return List.of();
        }
        sequence = next - 1;
        return List.of(new Loss(stream, "", Long.toString(from), next - from));
    }

    /** Not where the consumer skips other subjects, or where the stream has holes by design. */
    private static boolean gapIsLoss(StreamConfiguration held, ConsumerInfo reader) {
        var settings = reader.getConsumerConfiguration();
        String filter = requireNonNullElse(settings.getFilterSubject(), ">");
        return held.getRetentionPolicy() == RetentionPolicy.Limits
                && held.getMaxMsgsPerSubject() <= 0
                && !held.getAllowRollup()
                && held.getSubjectTransform() == null
                && !DurableConsumer.copiesOthers(held)
                && settings.getDeliverPolicy() != DeliverPolicy.LastPerSubject
                && held.getSubjects().stream().allMatch(subject -> Subjects.covers(filter, subject));
    }
}
