package io.hermes.connectors.rocketmq;

import io.hermes.rules.event.Json;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.rocketmq.client.Validators;
import org.apache.rocketmq.client.exception.MQBrokerException;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.impl.factory.MQClientInstance;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.SendResult;
import org.apache.rocketmq.client.producer.SendStatus;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.remoting.exception.RemotingException;
import org.jspecify.annotations.Nullable;

/** Sends batches to a topic's queues: one key always to one queue. Only {@code SEND_OK} is a success. */
final class RocketMqProducer implements Target.Producer {
    private static final int BATCH_BYTES = 1 << 20;

    private record Stored(String topic, String broker, int queue, long offset) {}

    /** Messages that go in one request, and their places among the calls. */
    private static final class Request {
        final List<Message> messages = new ArrayList<>();
        final List<Integer> places = new ArrayList<>();
        long bytes;
    }

    private final RocketMqCluster cluster;
    private final DefaultMQProducer producer;
    private final MQClientInstance connections;

    RocketMqProducer(RocketMqCluster cluster, String group, Duration timeout) throws MQClientException {
        this.cluster = cluster;
        producer = new DefaultMQProducer(group, cluster.login());
        producer.setSendMsgTimeout((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
        cluster.configure(producer);
        producer.start();
        connections = RocketMqCluster.connections(producer);
    }

    @Override
    public List<Outcome> send(String topic, List<Outgoing> messages) throws Exception {
        Outcome[] outcomes = new Outcome[messages.size()];
        List<MessageQueue> queues = queues(topic);
        int anyQueue = ThreadLocalRandom.current().nextInt();
        Map<MessageQueue, Request> requests = new HashMap<>();
        Set<Long> heldUp = new HashSet<>();
        for (int i = 0; i < outcomes.length; i++) {
            Outgoing outgoing = messages.get(i);
            Call.Turn turn = outgoing.turn();
            Message message;
            try {
                message = RocketMqMessages.of(outgoing);
                Validators.checkMessage(message, producer);
            } catch (MQClientException e) {
                outcomes[i] = cluster.outcome(e);
                if (turn != null && turn.isHeldUpBy(outcomes[i])) {
                    heldUp.add(turn.queue());
                }
                continue;
            }
            int choice = outgoing.key().isEmpty() ? anyQueue : outgoing.key().hashCode();
            MessageQueue queue = queues.get(Math.abs(choice % queues.size()));
            long bytes = RocketMqMessages.size(message);
            Request request = requests.get(queue);
            if (request == null || request.bytes + bytes > BATCH_BYTES) {
                send(request, queue, outcomes);
                if (request != null) {
                    noteHeldUp(request, messages, outcomes, heldUp);
                }
                request = new Request();
                requests.put(queue, request);
            }
            if (turn != null && heldUp.contains(turn.queue())) {
                outcomes[i] = Outcome.HELD_BACK;
                continue;
            }
            request.messages.add(message);
            request.places.add(i);
            request.bytes += bytes;
        }
        for (var last : requests.entrySet()) {
            send(last.getValue(), last.getKey(), outcomes);
        }
        return List.of(outcomes);
    }

    /** A request is written whole or not at all, but a key's messages may need several. */
    private static void noteHeldUp(Request sent, List<Outgoing> messages, Outcome[] outcomes, Set<Long> heldUp) {
        for (int place : sent.places) {
            Call.Turn turn = messages.get(place).turn();
            if (turn != null && turn.isHeldUpBy(outcomes[place])) {
                heldUp.add(turn.queue());
            }
        }
    }

    private void send(@Nullable Request request, MessageQueue queue, Outcome[] outcomes) throws InterruptedException {
        if (request == null || request.messages.isEmpty()) {
            return;
        }
        try {
            SendResult result = request.messages.size() == 1
                    ? producer.send(request.messages.get(0), queue)
                    : producer.send(request.messages, queue);
            for (int i = 0; i < request.places.size(); i++) {
                var at = new Stored(
                        queue.getTopic(), queue.getBrokerName(), queue.getQueueId(), result.getQueueOffset() + i);
                outcomes[request.places.get(i)] = result.getSendStatus() == SendStatus.SEND_OK
                        ? Outcome.succeeded(Json.write(at))
                        : Fault.OTHER.outcome(cluster, result.getSendStatus() + ": the message may not be safe");
            }
        } catch (MQClientException | MQBrokerException | RemotingException e) {
            request.places.forEach(place -> outcomes[place] = cluster.outcome(e));
        }
    }

    /** The client's own view of a topic, which is cached, and which covers a broker that makes topics on demand. */
    @SuppressWarnings("deprecation")
    private List<MessageQueue> queues(String topic) throws Exception {
        var sample = RocketMqMessages.sample(topic);
        List<MessageQueue> queues = new ArrayList<>();
        try {
            producer.getDefaultMQProducerImpl()
                    .invokeMessageQueueSelector(
                            sample,
                            (found, message, argument) -> {
                                queues.addAll(found);
                                return found.get(0);
                            },
                            topic,
                            producer.getSendMsgTimeout());
            return queues;
        } catch (MQClientException noRoute) {
            // The name server's own answer tells a missing topic from an outage.
            probe();
            return producer.fetchPublishMessageQueues(topic);
        }
    }

    @Override
    public void probe() throws Exception {
        RocketMqCluster.probe(connections);
    }

    @Override
    public void close() {
        producer.shutdown();
    }
}
