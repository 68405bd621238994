package io.hermes.connectors.mqtt;

import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;

/** What a server's refusals mean. The codes below 0x80 are those with which MQTT 3.1.1 refuses a login. */
final class ReasonCodes {
    private record Meaning(Fault fault, String words) {}

    private ReasonCodes() {}

    static boolean isRefusal(int code) {
        return (code & 0x80) != 0;
    }

    static BrokerRefusal ofLogin(int code) {
        Meaning meaning = meaning(code & 0xff);
        return new BrokerRefusal(meaning.fault() == Fault.DENIED ? Fault.LOGIN : meaning.fault(), meaning.words());
    }

    /** For one message or one filter. */
    static BrokerRefusal of(int code, String topic) {
        Meaning meaning = meaning(code & 0xff);
        return new BrokerRefusal(meaning.fault(), topic + ": " + meaning.words());
    }

    /** The message at fault is not known, so none of those under way is given up. */
    static BrokerRefusal ofDisconnect(int code) {
        Meaning meaning = meaning(code & 0xff);
        return new BrokerRefusal(
                meaning.fault() == Fault.INVALID ? Fault.OTHER : meaning.fault(), "it hung up: " + meaning.words());
    }

    private static Meaning meaning(int code) {
        return switch (code) {
            case 0x01, 0x84 -> new Meaning(Fault.OTHER, "it does not speak this version of MQTT; change protocol");
            case 0x02, 0x85 -> new Meaning(Fault.OTHER, "it does not accept the client id");
            case 0x03, 0x88, 0x89, 0x8b -> new Meaning(Fault.UNREACHABLE, "it is busy or shutting down");
            case 0x04, 0x86, 0x8c -> new Meaning(Fault.LOGIN, "bad user name or password");
            case 0x05, 0x87, 0x8a -> new Meaning(Fault.DENIED, "not authorized");
            case 0x8e -> new Meaning(Fault.OTHER, "another client has taken the session; give each its own clientId");
            case 0x8f, 0x90 -> new Meaning(Fault.INVALID, "the topic is not valid there");
            case 0x95 -> new Meaning(Fault.INVALID, "the message is too large");
            case 0x96, 0x97 -> new Meaning(Fault.OTHER, "a quota is used up");
            case 0x99 -> new Meaning(Fault.INVALID, "the payload is not in its format");
            case 0xa2 -> new Meaning(Fault.OTHER, "it allows no wildcards");
            default -> new Meaning(Fault.OTHER, "reason code 0x%02x".formatted(code));
        };
    }
}
