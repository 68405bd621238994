package io.hermes.testkit.brokers;

/** An SMTP server with STARTTLS. A topic is a mailbox. */
public final class MailReceiver extends Receiver {
    public MailReceiver() {
        super("MailServer");
    }

    @Override
    public String executor(String topic) {
        return "email: {host: 127.0.0.1, port: %d, %s, username: %s, passwordSecretRef: %s, from: hermes@example.com, to: [\"%s@example.com\"]}"
                .formatted(port, credentials.tls(), Credentials.USER, credentials.ref("password"), topic);
    }

    @Override
    public String action(String topic) {
        return "body: {text: '${payload}'}, ";
    }

    @Override
    public String topicParams(String topic) {
        return "to: \"" + topic + "@example.com\", ";
    }

    @Override
    public String reason(Fault fault) {
        return switch (fault) {
            case LOCKED_OUT -> "AuthenticationFailed";
            case TOPIC_MISSING -> "SMTP 450";
            case REFUSED -> "SMTP 552";
            case BAD_TOPIC -> "TemplateFailed";
            case UNREACHABLE -> "ConnectionFailed";
        };
    }
}
