package io.hermes.connectors.rocketmq;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.RocketMqCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Incoming;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.rocketmq.client.consumer.DefaultLitePullConsumer;
import org.apache.rocketmq.client.consumer.store.OffsetStore;
import org.apache.rocketmq.client.consumer.store.ReadOffsetType;
import org.apache.rocketmq.client.exception.MQBrokerException;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.impl.factory.MQClientInstance;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.remoting.exception.RemotingException;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.route.TopicRouteData;

/** Consumes a RocketMQ topic in a group, and commits offsets only for what is stored. */
public final class RocketMqSource implements Source {
    private static final int POLL_MILLIS = 250;

    private final RocketMqCollector spec;
    private final RocketMqCluster cluster;
    private final String group;

    public RocketMqSource(String name, RocketMqCollector spec, Secrets secrets) {
        this.spec = spec;
        cluster = new RocketMqCluster(spec.nameServers(), spec.acl(), spec.tls(), secrets);
        group = requireNonNullElse(spec.group(), RocketMqCluster.group(name));
    }

    @Override
    public Feed open() throws Exception {
        var consumer = new DefaultLitePullConsumer(group, cluster.login());
        consumer.setAutoCommit(false);
        consumer.setPersistConsumerOffsetInterval(1000);
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.setPullBatchSize(256);
        consumer.setPullThresholdForAll(Long.MAX_VALUE);
        consumer.setPullThresholdForQueue(4 * Batch.MAX_MESSAGES);
        consumer.setPullThresholdSizeForQueue(Batch.MAX_BYTES >> 20);
        // Each queue's long poll holds a thread.
        consumer.setPullThreadNums(64);
        try {
            consumer.subscribe(spec.topic(), spec.tags().isEmpty() ? "*" : String.join(" || ", spec.tags()));
            cluster.configure(consumer);
            consumer.start();
            return new Subscription(consumer);
        } catch (Exception e) {
            consumer.shutdown();
            throw e;
        }
    }

    @Override
    public List<String> hosts() {
        return cluster.hosts();
    }

    @Override
    public Trouble explain(Exception failure) {
        return cluster.trouble(failure);
    }

    private Message message(MessageExt found) {
        var incoming = new Incoming().key(found.getKeys());
        found.getProperties().forEach((name, value) -> {
            if (!MessageConst.STRING_HASH_SET.contains(name)) {
                incoming.header(name, value);
            }
        });
        incoming.header("rocketmq-topic", found.getTopic())
                .header("rocketmq-tag", found.getTags())
                .header("rocketmq-message-id", found.getMsgId());
        // The message id will not do: a producer that reuses a Message object repeats it for other content.
        String place = found.getBrokerName() + "/" + found.getQueueId() + "/" + found.getQueueOffset() + "@"
                + found.getStoreTimestamp();
        byte[] body = requireNonNullElse(found.getBody(), new byte[0]);
        return incoming.message(found.getTopic(), place, body, spec.contentType());
    }

    private final class Subscription implements Feed {
        private final DefaultLitePullConsumer consumer;
        private final MQClientInstance connections;

        Subscription(DefaultLitePullConsumer consumer) throws MQClientException {
            this.consumer = consumer;
            connections = RocketMqCluster.connections(consumer);
            consumer.fetchMessageQueues(spec.topic());
            join();
        }

        /** Does at once what the client would get round to in twenty seconds. */
        private void join() {
            connections.updateTopicRouteInfoFromNameServer(spec.topic());
            connections.sendHeartbeatToAllBrokerWithLock();
            connections.rebalanceImmediately();
        }

        @Override
        public Batch poll() throws MQClientException {
            List<Message> messages = new ArrayList<>();
            List<MessageExt> pulled = new ArrayList<>();
            long bytes = 0;
            List<MessageExt> page = consumer.poll(POLL_MILLIS);
            while (!page.isEmpty()) {
                pulled.addAll(page);
                for (MessageExt found : page) {
                    Message message = message(found);
                    messages.add(message);
                    bytes += message.body().bytes().length;
                }
                page = messages.size() < Batch.MAX_MESSAGES && bytes < Batch.MAX_BYTES ? consumer.poll(1) : List.of();
            }
            // With tags, the group's offset stays before other tags' messages, whose expiry is no loss.
            return Batch.of(messages).after(spec.tags().isEmpty() ? QueueGaps.before(pulled, consumer) : List.of());
        }

        @Override
        public void acknowledge() {
            consumer.commit();
        }

        /** The client hides every failure to pull. It also mends them, and pulls on while a name server is away. */
        @Override
        public Optional<Trouble> check() throws InterruptedException {
            try {
                RocketMqCluster.probe(connections);
                var route = connections
                        .getMQClientAPIImpl()
                        .getTopicRouteInfoFromNameServer(spec.topic(), RocketMqCluster.ANSWER_MILLIS);
                if (!isMember(route)) {
                    join();
                    if (!isMember(route)) {
                        return Optional.of(
                                Fault.OTHER.trouble(cluster, "cannot join the group " + group + "; create it"));
                    }
                }
                if (consumer.assignment().isEmpty()) {
                    connections.rebalanceImmediately();
                }
                return Optional.empty();
            } catch (RemotingException | MQBrokerException | MQClientException e) {
                return Optional.of(cluster.trouble(e));
            }
        }

        private boolean isMember(TopicRouteData route)
                throws RemotingException, MQBrokerException, InterruptedException {
            try {
                for (var broker : route.getBrokerDatas()) {
                    if (!connections
                            .getMQClientAPIImpl()
                            .getConsumerIdListByGroup(broker.selectBrokerAddr(), group, RocketMqCluster.ANSWER_MILLIS)
                            .contains(connections.getClientId())) {
                        return false;
                    }
                }
                return true;
            } catch (MQBrokerException e) {
                // This is how a broker says that the group has no member.
                if (e.getResponseCode() == ResponseCode.SYSTEM_ERROR) {
                    return false;
                }
                throw e;
            }
        }

        @Override
        public void close() {
            try {
                sendOffsetsInTurn();
            } catch (RemotingException | MQBrokerException | MQClientException e) {
                // What is read again counts as a duplicate.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                consumer.shutdown();
            }
        }

        /** The client's shutdown sends all at once, and at a broker a new group's offsets then overwrite each other. */
        private void sendOffsetsInTurn()
                throws RemotingException, MQBrokerException, MQClientException, InterruptedException {
            OffsetStore offsets = consumer.getOffsetStore();
            for (MessageQueue queue : consumer.assignment()) {
                long offset = offsets.readOffset(queue, ReadOffsetType.READ_FROM_MEMORY);
                if (offset >= 0) {
                    offsets.updateConsumeOffsetToBroker(queue, offset, /* isOneway= */ false);
                }
            }
        }
    }
}
