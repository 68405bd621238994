package io.hermes.connectors.mqtt;

import io.hermes.crds.collector.MqttCollector;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;
import java.util.ArrayList;
import java.util.List;

/** Subscribes to MQTT topics. */
public final class MqttCollectorKind implements CollectorKind<MqttCollector> {
    @Override
    public String name() {
        return "mqtt";
    }

    @Override
    public Class<MqttCollector> specClass() {
        return MqttCollector.class;
    }

    @Override
    public void check(Checks settings) {
        List<String> earlier = new ArrayList<>();
        settings.texts(id -> Topics.checkText("a client id", id), "clientId");
        settings.texts(
                filter -> {
                    Topics.checkFilter(filter);
                    earlier.forEach(other -> Checks.require(
                            !Topics.overlap(filter, other),
                            "\"" + filter + "\" and \"" + other + "\" match some of the same topics, whose messages a"
                                    + " server may send twice; write one filter that covers both"));
                    earlier.add(filter);
                },
                "topics.*");
    }

    @Override
    public String summary(String resource, MqttCollector settings) {
        return "mqtt " + String.join(",", settings.topics());
    }
}
