package io.hermes.connectors.mqtt;

import com.google.common.hash.Hashing;
import io.hermes.rules.event.Message;
import io.hermes.runtime.broker.Incoming;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttProperties.MqttPropertyType;
import io.netty.handler.codec.mqtt.MqttProperties.StringPair;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import org.jspecify.annotations.Nullable;

/**
 * A message as the server sent it.
 *
 * @param again the flag DUP: the server has sent it before
 * @param retained whether it is old, and came only because of a subscription
 * @param problem why its body could not be read, after which nothing more on its connection can be
 */
record Received(
        String topic,
        byte[] body,
        MqttProperties properties,
        int qos,
        int packetId,
        boolean again,
        boolean retained,
        @Nullable String problem) {
    static final int MAX_BYTES = 16 << 20;

    static Received of(MqttMessage packet) {
        var head = (MqttPublishVariableHeader) packet.variableHeader();
        MqttFixedHeader flags = packet.fixedHeader();
        Throwable failure = packet.decoderResult().cause();
        return new Received(
                head.topicName(),
                packet instanceof MqttPublishMessage whole ? ByteBufUtil.getBytes(whole.payload()) : new byte[0],
                head.properties(),
                flags.qosLevel().value(),
                head.packetId(),
                flags.isDup(),
                flags.isRetain(),
                failure == null
                        ? null
                        : "its body was not kept, because a message has at most 16 MiB (" + failure.getMessage() + ")");
    }

    /** The same for each delivery of one message: its packet id, and above that a hash of what it says. */
    long fingerprint() {
        return Hashing.murmur3_128()
                                .newHasher()
                                .putUnencodedChars(topic)
                                .putBytes(body)
                                .hash()
                                .asLong()
                        << 16
                | packetId;
    }

    MqttMessage acknowledgement() {
        return MqttLink.reply(qos == 1 ? MqttMessageType.PUBACK : MqttMessageType.PUBREC, packetId);
    }

    Message message(String id, @Nullable String contentType) {
        var incoming = new Incoming();
        for (var property : properties.getProperties(MqttPropertyType.USER_PROPERTY.value())) {
            var pair = (StringPair) property.value();
            incoming.header(pair.key, pair.value);
        }
        return incoming.header("content-type", text(MqttPropertyType.CONTENT_TYPE))
                .header("mqtt-response-topic", text(MqttPropertyType.RESPONSE_TOPIC))
                .header("mqtt-correlation-data", text(MqttPropertyType.CORRELATION_DATA))
                .header("mqtt-topic", topic)
                .header("mqtt-qos", Integer.toString(qos))
                .message(topic, "", body, contentType)
                .withId(id)
                .withProblem(problem);
    }

    private @Nullable String text(MqttPropertyType type) {
        var found = properties.getProperty(type.value());
        return found == null
                ? null
                : found.value() instanceof byte[] bytes
                        ? Incoming.text(bytes)
                        : found.value().toString();
    }
}
