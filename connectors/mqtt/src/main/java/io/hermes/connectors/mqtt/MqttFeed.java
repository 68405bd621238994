package io.hermes.connectors.mqtt;

import io.hermes.crds.collector.MqttCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Loss;
import io.hermes.runtime.intake.Cursor;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttProperties.MqttPropertyType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** One connection to a lasting session. */
final class MqttFeed implements Feed {
    private static final Duration WAIT = Duration.ofMillis(400);
    private static final Duration BETWEEN_PINGS = Duration.ofSeconds(1);
    private static final int SILENT_POLLS = 20;

    private final MqttLink link;
    private final MqttServer server;
    private final MqttCollector spec;
    private final String session;
    private final Function<String, Cursor> cursor;
    private final Subscriptions subscriptions;
    private final Redeliveries redeliveries;
    private final String idPrefix = UUID.randomUUID() + "/";

    private Position committed;
    private List<Loss> losses;
    private List<Received> taken = List.of();
    private long events;
    private CompletableFuture<MqttMessage> ping;
    private long pingedAt = System.nanoTime();
    private long acknowledgedAtPing;
    private long reads;
    private int silentPolls;

    MqttFeed(
            MqttLink link,
            MqttServer server,
            MqttCollector spec,
            String session,
            Position before,
            Function<String, Cursor> cursor) {
        this.link = link;
        this.server = server;
        this.spec = spec;
        this.session = session;
        this.cursor = cursor;
        committed = before;
        subscriptions = new Subscriptions(link, server.speaks5(), spec.topics(), before.filters());
        redeliveries = link.hasSession() && before.session().equals(session)
                ? new Redeliveries(before.countsUp(), before.unconfirmed())
                : new Redeliveries(false, List.of());
        losses = before.session().equals(session) && !link.hasSession()
                ? List.of(new Loss(String.join(",", before.filters()), "", idPrefix, Loss.UNKNOWN))
                : List.of();
        ping = link.ping();
    }

    @Override
    public Batch poll() throws Exception {
        link.requireOpen();
        boolean answered = ping.isDone() && !ping.isCompletedExceptionally();
        taken = link.arrivals().take(losses.isEmpty() ? WAIT : Duration.ZERO);
        watchServer(answered);
        List<Message> messages = new ArrayList<>(taken.size());
        for (Received message : taken) {
            // A retained message is a state from before the subscription, and each subscription would bring it again.
            if (!redeliveries.isRepeat(message) && !message.retained() && subscriptions.cover(message.topic())) {
                messages.add(message.message(idPrefix + ++events, spec.contentType()));
            }
        }
        var position = new Position(session, spec.topics(), redeliveries.countsUp(), redeliveries.toStore());
        // A batch with a cursor is acknowledged even if it has no messages.
        Batch batch = taken.isEmpty() && position.equals(committed)
                ? Batch.of(List.of())
                : Batch.of(messages, cursor.apply(position.text()));
        committed = position;
        List<Loss> found = losses;
        losses = List.of();
        return batch.after(found);
    }

    /** Pings, to learn which acknowledgements the server has read, and whether it is still there. */
    private void watchServer(boolean answered) throws TimeoutException {
        if (answered) {
            redeliveries.confirm(
                    acknowledgedAtPing, taken.size() + link.arrivals().size());
            // The sooner an acknowledgement is confirmed, the sooner the server shows how it chooses ids.
            boolean curious = !redeliveries.countsUp() && acknowledgedAtPing == 0 && redeliveries.count() > 0;
            if (curious || System.nanoTime() - pingedAt >= BETWEEN_PINGS.toNanos()) {
                if (taken.isEmpty() && acknowledgedAtPing == redeliveries.count()) {
                    redeliveries.expectNone();
                }
                acknowledgedAtPing = redeliveries.count();
                pingedAt = System.nanoTime();
                ping = link.ping();
            }
        }
        silentPolls = taken.isEmpty() && reads == link.arrivals().reads() ? silentPolls + 1 : 0;
        reads = link.arrivals().reads();
        if (silentPolls > SILENT_POLLS) {
            throw new TimeoutException("it does not answer a ping");
        }
    }

    @Override
    public void acknowledge() throws Exception {
        link.tell(taken.stream()
                .filter(message -> message.qos() > 0)
                .map(Received::acknowledgement)
                .toList());
        if (taken.stream().anyMatch(message -> message.problem() != null)) {
            link.leave(WAIT.multipliedBy(10));
            throw new BrokerRefusal(
                    Fault.OTHER, "it sent a message of more than 16 MiB, which is kept without its body");
        }
    }

    @Override
    public Optional<Trouble> check() throws Exception {
        link.requireOpen();
        if (link.stated(MqttPropertyType.SESSION_EXPIRY_INTERVAL, 1) == 0) {
            return Optional.of(
                    Fault.OTHER.trouble(server, "it keeps no session, so messages are lost while no pod is connected"));
        }
        return subscriptions.refusal().map(server::trouble);
    }

    @Override
    public void close() {
        link.close();
    }
}
