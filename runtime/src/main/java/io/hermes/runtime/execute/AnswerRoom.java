package io.hermes.runtime.execute;

import java.util.concurrent.CompletableFuture;

/** Lets an executor wait for memory before it reads a large answer. */
public interface AnswerRoom {
    /** So much of an answer may be read without asking. */
    int SMALL_BYTES = 64 << 10;

    AnswerRoom ALWAYS = () -> CompletableFuture.completedFuture(null);

    /** Completes when the rest may be read. Ask once. */
    CompletableFuture<Void> forLargeAnswer();
}
