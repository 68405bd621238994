package io.hermes.connectors.sqs;

import io.hermes.crds.executor.SqsExecutor;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Scope;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.template.Template;
import java.util.Map;

/** Renders an action's message, for the executor and for its preview. */
final class SqsTemplates {
    /** The address has the queue's name as its topic, the group as its key, and the attributes as its headers. */
    record Rendered(BrokerTemplates.Address address, byte[] body) {}

    private final QueueUrl queue;
    private final BrokerTemplates templates;
    private final SqsExecutor.BinaryBodies binary;

    SqsTemplates(SqsExecutor settings) {
        queue = QueueUrl.parse(settings.queueUrl());
        templates = new BrokerTemplates(queue.name(), null, settings.key(), settings.headers());
        binary = settings.binaryBodies();
    }

    BrokerTemplates broker() {
        return templates;
    }

    /** A template that fails throws, and so does a message that SQS would not take. */
    Rendered render(Scope scope, Map<String, Template> params, Body body, Map<String, String> ownHeaders) {
        BrokerTemplates.Address address = templates.render(scope, params, body.contentType());
        SqsMessages.require(
                QueueUrl.isName(address.topic()),
                "params.topic is not a queue's name, which has up to 80 letters, digits, hyphens and underscores");
        SqsMessages.require(
                QueueUrl.isFifo(address.topic()) == queue.isFifo(),
                "params.topic and queueUrl must both name FIFO queues, or both standard ones");
        byte[] bytes = SqsMessages.body(body.bytes(), binary, address.headers());
        ownHeaders.keySet().forEach(address.headers()::remove);
        Map<String, String> attributes = SqsMessages.attributes(address.headers(), ownHeaders);
        SqsMessages.requireFits(SqsMessages.size(bytes, attributes));
        String group = queue.isFifo() ? SqsMessages.group(address.key()) : "";
        return new Rendered(new BrokerTemplates.Address(address.topic(), "", group, attributes), bytes);
    }
}
