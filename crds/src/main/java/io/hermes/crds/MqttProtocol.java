package io.hermes.crds;

/** The versions of MQTT: 5 and 3.1.1. */
public enum MqttProtocol {
    Mqtt5,
    Mqtt311
}
