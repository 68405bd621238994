package io.hermes.connectors.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.runtime.broker.Outgoing;
import org.apache.rocketmq.client.Validators;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageDecoder;
import org.apache.rocketmq.remoting.protocol.ResponseCode;

/** Makes RocketMQ messages, and refuses one that would spoil its batch or be read as something else. */
final class RocketMqMessages {
    // The broker takes 32,767 bytes of properties, and adds some of its own.
    private static final int MAX_PROPERTY_BYTES = 30_000;

    private RocketMqMessages() {}

    static Message of(Outgoing outgoing) throws MQClientException {
        var message = new Message(outgoing.topic(), plain("the tag", outgoing.tag()), outgoing.body());
        if (!outgoing.key().isEmpty()) {
            message.setKeys(plain("the key", outgoing.key()));
        }
        for (var header : outgoing.headers().entrySet()) {
            String name = plain("a header's name", header.getKey());
            if (MessageConst.STRING_HASH_SET.contains(name)) {
                throw refusal("the header " + name + " is RocketMQ's own; choose another name");
            }
            message.getProperties().put(name, plain("the header " + name, header.getValue()));
        }
        if (propertyBytes(message) > MAX_PROPERTY_BYTES) {
            throw refusal("its tag, key and headers have more than " + MAX_PROPERTY_BYTES + " bytes");
        }
        return message;
    }

    /** A message that is never sent, to look a topic's queues up with. */
    static Message sample(String topic) throws MQClientException {
        try {
            Validators.checkTopic(topic);
            Validators.isNotAllowedSendTopic(topic);
        } catch (MQClientException e) {
            throw refusal(e.getErrorMessage());
        }
        return new Message(topic, new byte[1]);
    }

    static int size(Message message) {
        return message.getBody().length + propertyBytes(message);
    }

    private static int propertyBytes(Message message) {
        return MessageDecoder.messageProperties2String(message.getProperties()).getBytes(UTF_8).length;
    }

    /** Properties travel as one string, in which these two characters would start another. */
    private static String plain(String what, String text) throws MQClientException {
        if (text.indexOf(MessageDecoder.NAME_VALUE_SEPARATOR) >= 0
                || text.indexOf(MessageDecoder.PROPERTY_SEPARATOR) >= 0) {
            throw refusal(what + " holds U+0001 or U+0002");
        }
        return text;
    }

    private static MQClientException refusal(String why) {
        return new MQClientException(why, null).setResponseCode(ResponseCode.MESSAGE_ILLEGAL);
    }
}
