package io.hermes.connectors.rocketmq;

import io.hermes.runtime.collect.poll.Loss;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.rocketmq.client.consumer.DefaultLitePullConsumer;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.message.MessageQueue;

/** Finds where the client has jumped over expired messages, which it does without a word. */
final class QueueGaps {
    private QueueGaps() {}

    /** The gaps before the messages of a batch that is not yet committed, and that no tag has filtered. */
    static List<Loss> before(List<MessageExt> batch, DefaultLitePullConsumer consumer) throws MQClientException {
        List<Loss> losses = new ArrayList<>();
        Map<MessageQueue, Long> next = new HashMap<>();
        for (MessageExt message : batch) {
            var queue = new MessageQueue(message.getTopic(), message.getBrokerName(), message.getQueueId());
            long offset = message.getQueueOffset();
            Long inBatch = next.put(queue, offset + 1);
            // A jump ends at the queue's oldest message.
            if (offset > 0 && Long.toString(offset).equals(message.getProperty(MessageConst.PROPERTY_MIN_OFFSET))) {
                long wanted = inBatch != null ? inBatch : consumer.committed(queue);
                // A new group has -1.
                if (wanted >= 0 && wanted < offset) {
                    String partition = queue.getBrokerName() + "/" + queue.getQueueId();
                    losses.add(new Loss(queue.getTopic(), partition, Long.toString(wanted), offset - wanted));
                }
            }
        }
        return losses;
    }
}
