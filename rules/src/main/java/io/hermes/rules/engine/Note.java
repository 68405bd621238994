package io.hermes.rules.engine;

import java.util.UUID;

/**
 * An attempt, with the action that it belongs to.
 *
 * @param replay the number in the idempotency key that the action had
 */
public record Note(UUID event, Task task, int replay, Attempt attempt) {}
