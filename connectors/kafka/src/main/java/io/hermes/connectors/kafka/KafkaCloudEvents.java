package io.hermes.connectors.kafka;

import io.hermes.crds.executor.HttpExecutor.CloudEventsMode;
import io.hermes.rules.event.Message;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.webhook.CloudEventAttributes;
import io.hermes.rules.webhook.CloudEventReader;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.CloudEventWriter;
import java.util.Locale;

/** The Kafka binding of CloudEvents, in binary and structured mode. */
final class KafkaCloudEvents {
    private static final String PREFIX = "ce_";

    private KafkaCloudEvents() {}

    /** Reads a record that is a CloudEvent as one, and leaves any other as it is. */
    static Message read(Message record) {
        Message event;
        if (String.valueOf(record.body().contentType())
                .toLowerCase(Locale.ROOT)
                .startsWith("application/cloudevents")) {
            event = CloudEventReader.structured(record);
        } else if (record.headers().containsKey(PREFIX + "specversion")) {
            var attributes = new CloudEventAttributes();
            record.headers().forEach((name, value) -> {
                if (name.startsWith(PREFIX)) {
                    attributes.put(name.substring(PREFIX.length()), value);
                }
            });
            event = attributes.applyTo(record);
        } else {
            return record;
        }
        if (event.problem() != null) {
            // Its own id may be the missing part, and without one a redelivery would be stored again.
            return record.withProblem(event.problem());
        }
        return event.key() == null ? event.withKey(record.key()) : event;
    }

    static Outgoing write(CloudEventsMode mode, Call call, BrokerTemplates templates) {
        if (mode == CloudEventsMode.Structured) {
            return Outgoing.of(templates, call, CloudEventWriter.structured(call));
        }
        Outgoing record = Outgoing.of(templates, call, call.body());
        CloudEventWriter.attributes(call)
                .forEach((name, value) -> record.headers().put(PREFIX + name, value));
        return record;
    }
}
