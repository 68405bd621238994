package io.hermes.connectors.mqtt;

import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttSubAckMessage;
import io.netty.handler.codec.mqtt.MqttSubscriptionOption;
import io.netty.handler.codec.mqtt.MqttSubscriptionOption.RetainedHandlingPolicy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Gives a session the filters of the spec. It waits for no answer, since that may come behind a long backlog. */
final class Subscriptions {
    private final MqttLink link;
    private final List<String> filters;
    private final MqttSubscriptionOption options;
    private CompletableFuture<MqttMessage> answer;
    private Optional<BrokerRefusal> refusal = Optional.empty();

    Subscriptions(MqttLink link, boolean speaks5, List<String> filters, List<String> earlier) {
        this.link = link;
        this.filters = filters;
        options = speaks5
                ? new MqttSubscriptionOption(
                        MqttQoS.AT_LEAST_ONCE, false, false, RetainedHandlingPolicy.DONT_SEND_AT_SUBSCRIBE)
                : MqttSubscriptionOption.onlyFromQos(MqttQoS.AT_LEAST_ONCE);
        // The new ones first, so that a topic which both cover has no gap.
        answer = subscribe();
        for (String filter : earlier) {
            if (!filters.contains(filter)) {
                var unused = link.ask(List.of(id -> MqttMessageBuilders.unsubscribe()
                        .messageId(id)
                        .addTopicFilter(filter)
                        .build()));
            }
        }
    }

    private CompletableFuture<MqttMessage> subscribe() {
        var packet = MqttMessageBuilders.subscribe();
        filters.forEach(filter -> packet.addSubscription(filter, options));
        return link.ask(List.of(id -> packet.messageId(id).build())).get(0);
    }

    /** False for what a removed filter has left in the session. */
    boolean cover(String topic) {
        return filters.stream().anyMatch(filter -> Topics.overlap(filter, topic));
    }

    /** The server's objection to a filter. While there is one, each call asks again. */
    Optional<BrokerRefusal> refusal() {
        if (answer.isDone()) {
            List<Integer> codes = ((MqttSubAckMessage) answer.join()).payload().reasonCodes();
            refusal = IntStream.range(0, filters.size())
                    .filter(i -> codes.get(i) == 0 || ReasonCodes.isRefusal(codes.get(i)))
                    .mapToObj(i -> objection(codes.get(i), filters.get(i)))
                    .findFirst();
            if (refusal.isPresent()) {
                answer = subscribe();
            }
        }
        return refusal;
    }

    private static BrokerRefusal objection(int code, String filter) {
        return switch (code) {
            case 0 ->
                new BrokerRefusal(
                        Fault.OTHER,
                        "it grants " + filter + " only QoS 0, with which messages can be lost; allow QoS 1");
            // All that MQTT 3.1.1 can say.
            case 0x80 -> new BrokerRefusal(Fault.DENIED, "it refuses the subscription to " + filter);
            default -> ReasonCodes.of(code, filter);
        };
    }
}
