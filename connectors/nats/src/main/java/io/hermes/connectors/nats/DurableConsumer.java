package io.hermes.connectors.nats;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.NatsCollector;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.ConsumerInfo;
import io.nats.client.api.DeliverPolicy;
import io.nats.client.api.RetentionPolicy;
import io.nats.client.api.StreamConfiguration;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A collector's consumer on the server, which its pods share. */
final class DurableConsumer {
    private static final Duration ACK_WAIT = Duration.ofSeconds(10);
    private static final int NO_SUCH_CONSUMER = 10014;

    private final NatsCollector spec;
    private final String name;
    private final String mark;

    DurableConsumer(String collector, NatsCollector spec) {
        this.spec = spec;
        // Kubernetes allows neither _ nor ~ in a name, so no two collectors get the same.
        name = requireNonNullElse(
                spec.consumer(), "hermes-" + collector.replace('/', '_').replace('.', '~'));
        mark = "Hermes collector " + collector;
    }

    String name() {
        return name;
    }

    /** Finds the stream that holds the subject. */
    String stream(JetStreamManagement server) throws IOException, JetStreamApiException {
        List<String> holding = server.getStreamNames(spec.subject());
        String named = spec.stream();
        if (named != null) {
            if (!holding.contains(named)
                    && !copiesOthers(server.getStreamInfo(named).getConfiguration())) {
                throw new BrokerRefusal(
                        Fault.NO_TOPIC, "the stream " + named + " does not hold the subject " + spec.subject());
            }
            return named;
        } else if (holding.size() > 1) {
            throw new BrokerRefusal(
                    Fault.OTHER,
                    "the streams " + holding + " each hold a part of " + spec.subject()
                            + "; set stream to one of them");
        } else if (holding.isEmpty()) {
            throw new BrokerRefusal(Fault.NO_TOPIC, "no JetStream stream holds the subject " + spec.subject());
        }
        return holding.get(0);
    }

    static boolean copiesOthers(StreamConfiguration stream) {
        return stream.getMirror() != null
                || !requireNonNullElse(stream.getSources(), List.of()).isEmpty();
    }

    /** Makes the consumer if it is missing. One that exists keeps its place and its limits. */
    ConsumerConfiguration ensure(JetStreamManagement server, String stream) throws IOException, JetStreamApiException {
        ConsumerInfo info;
        try {
            info = server.getConsumerInfo(stream, name);
        } catch (JetStreamApiException e) {
            if (e.getApiErrorCode() != NO_SUCH_CONSUMER) {
                throw e;
            }
            var fresh = ConsumerConfiguration.builder()
                    .durable(name)
                    .description(mark)
                    .filterSubject(spec.subject())
                    .deliverPolicy(DeliverPolicy.All)
                    .ackPolicy(AckPolicy.Explicit)
                    .ackWait(ACK_WAIT);
            return server.addOrUpdateConsumer(stream, fresh.build()).getConsumerConfiguration();
        }
        ConsumerConfiguration found = info.getConsumerConfiguration();
        require(found.getDeliverSubject() == null, "is a push consumer");
        require(found.getAckPolicy() == AckPolicy.Explicit, "does not wait for each message's acknowledgement");
        require(
                found.getMaxDeliver() <= 0,
                "has max_deliver, and so would give up on messages while the database is away");
        require(!found.isHeadersOnly(), "delivers no bodies");
        if (spec.subject().equals(found.getFilterSubject())) {
            return found;
        }
        require(mark.equals(found.getDescription()), "does not have the filter " + spec.subject());
        // NATS 2.9 accepts a changed filter and then does not always apply it, so the consumer is made again at its
        // place.
        var changed = ConsumerConfiguration.builder(found).filterSubject(spec.subject());
        if (server.getStreamInfo(stream).getConfiguration().getRetentionPolicy() != RetentionPolicy.WorkQueue) {
            changed.deliverPolicy(DeliverPolicy.ByStartSequence)
                    .startSequence(info.getAckFloor().getStreamSequence() + 1);
        }
        server.deleteConsumer(stream, name);
        return server.addOrUpdateConsumer(stream, changed.build()).getConsumerConfiguration();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BrokerRefusal(
                    Fault.OTHER,
                    "the consumer " + name + " " + otherwise + "; change it, or set consumer to a new name");
        }
    }
}
