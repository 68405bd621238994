package io.hermes.client.listen;

/** Where the verdicts on messages go. */
public interface Verdicts {
    void settle(String receipt, Verdict verdict);

    /** Sends what has been settled. */
    void flush();
}
