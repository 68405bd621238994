package io.hermes.connectors.nats;

import io.hermes.crds.report.Trouble;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Incoming;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Loss;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.JetStreamOptions;
import io.nats.client.Message;
import io.nats.client.PullRequestOptions;
import io.nats.client.Subscription;
import io.nats.client.support.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Pulls one batch at a time. The client's own consumers fetch ahead, and what they hold would run into its deadline while
 * the store is slow.
 */
final class NatsFeed implements Feed {
    static final Duration ANSWER = Duration.ofSeconds(5);

    private static final Duration WAIT = Duration.ofMillis(400);
    private static final Duration LATE = Duration.ofSeconds(2);

    private final NatsLink link;
    private final DurableConsumer consumer;
    private final @Nullable String contentType;
    private final JetStreamManagement management;
    private final String stream;
    private final StreamGaps gaps;
    private final int batchSize;
    private final String inbox;
    private final Subscription answers;
    private final List<Message> taken = new ArrayList<>();
    private long pulls;
    private boolean nextIsLarge;

    NatsFeed(NatsLink link, DurableConsumer consumer, @Nullable String contentType)
            throws IOException, JetStreamApiException {
        this.link = link;
        this.consumer = consumer;
        this.contentType = contentType;
        management = link.connection()
                .jetStreamManagement(
                        JetStreamOptions.builder().requestTimeout(ANSWER).build());
        stream = consumer.stream(management);
        long allowed = consumer.ensure(management, stream).getMaxBatch();
        batchSize = (int) (allowed > 0 ? Math.min(allowed, Batch.MAX_MESSAGES) : Batch.MAX_MESSAGES);
        gaps = new StreamGaps(management, stream, consumer.name());
        inbox = link.connection().createInbox();
        answers = link.connection().subscribe(inbox + ".*");
        answers.setPendingLimits(0, 0); // A pull is the limit.
    }

    @Override
    public Batch poll() throws Exception {
        return ask(() -> {
            taken.clear();
            List<Loss> gone = gaps.ahead();
            if (!gone.isEmpty()) {
                return Batch.of(List.of()).after(gone);
            }
            pull();
            return Batch.of(taken.stream().map(this::read).toList()).after(gaps.among(taken));
        });
    }

    private void pull() throws Exception {
        // With both noWait and an expiry, the server waits for a first message and then gives what it has.
        int wanted = nextIsLarge ? 1 : batchSize;
        var request =
                PullRequestOptions.builder(wanted).noWait().expiresIn(WAIT).maxBytes(nextIsLarge ? 0 : Batch.MAX_BYTES);
        nextIsLarge = false;
        String reply = inbox + "." + ++pulls;
        link.connection()
                .publish(
                        "$JS.API.CONSUMER.MSG.NEXT." + stream + "." + consumer.name(),
                        reply,
                        request.build().serialize());
        while (taken.size() < wanted) {
            Message next = answers.nextMessage(taken.isEmpty() ? LATE : WAIT);
            if (next == null) {
                if (taken.isEmpty()) {
                    verify(); // A consumer that is gone does not answer.
                }
                return;
            } else if (next.isJetStream()) {
                taken.add(next);
            } else if (next.isStatusMessage() && next.getSubject().equals(reply)) {
                if (taken.isEmpty()) {
                    endedEmpty(next.getStatus());
                }
                return;
            }
        }
    }

    private void endedEmpty(Status status) throws Exception {
        if (Status.MESSAGE_SIZE_EXCEEDS_MAX_BYTES.equals(status.getMessage())) {
            nextIsLarge = true;
        } else if (Status.CONSUMER_DELETED.equals(status.getMessage())
                || Status.LEADERSHIP_CHANGE.equals(status.getMessage())) {
            verify();
        } else if (status.getCode() != Status.NOT_FOUND_CODE && status.getCode() != Status.REQUEST_TIMEOUT_CODE) {
            boolean away = status.isNoResponders() || Status.SERVER_SHUTDOWN.equals(status.getMessage());
            verify();
            throw new BrokerRefusal(
                    away ? Fault.UNREACHABLE : Fault.OTHER,
                    "the consumer " + consumer.name() + " answered " + status.getMessageWithCode());
        }
    }

    private io.hermes.rules.event.Message read(Message message) {
        var place = message.metaData();
        var incoming = new Incoming();
        StoredHeaders.unpack(message.getHeaders()).forEach(incoming::header);
        // A stream that is made again counts from 1 again, so the time is a part of the place.
        Instant stored = place.timestamp().toInstant();
        String time = Long.toString(stored.getEpochSecond() * 1_000_000_000 + stored.getNano());
        return incoming.header("nats-subject", message.getSubject())
                .header("nats-stream", stream)
                .header("nats-sequence", Long.toString(place.streamSequence()))
                .message(stream, place.streamSequence() + "@" + time, message.getData(), contentType)
                .withType(message.getSubject());
    }

    @Override
    public void acknowledge() throws Exception {
        ask(() -> {
            taken.forEach(Message::ack);
            link.connection().flush(ANSWER);
            return taken;
        });
    }

    @Override
    public Optional<Trouble> check() throws Exception {
        return ask(() -> {
            verify();
            return Optional.empty();
        });
    }

    private void verify() throws Exception {
        link.requireRights();
        if (!consumer.stream(management).equals(stream)) {
            throw new BrokerRefusal(Fault.NO_TOPIC, "the subject has left the stream " + stream);
        }
        var unused = consumer.ensure(management, stream);
    }

    private <T> T ask(Callable<T> exchange) throws Exception {
        try {
            link.requireRights();
            return exchange.call();
        } catch (Exception e) {
            link.requireRights();
            throw link.cause(e);
        }
    }

    @Override
    public void close() {
        link.close();
    }
}
