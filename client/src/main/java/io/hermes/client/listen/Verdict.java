package io.hermes.client.listen;

/** What to tell Hermes about a message. */
public record Verdict(String verb, String reason, String message, boolean dead) {
    public static final Verdict ACK = new Verdict("ack", "", "", false);
    static final Verdict EXTEND = new Verdict("extend", "", "", false);

    private static final int LONGEST_MESSAGE = 2000;

    static Verdict nack(String reason, String message, boolean dead) {
        return new Verdict("nack", reason, message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)), dead);
    }
}
