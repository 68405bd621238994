package io.hermes.rules.engine;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Scope;

/**
 * A call that is due.
 *
 * @param scope what templates see: the event and, in a chain, the actions that have finished
 * @param attempt counts from 1
 */
public record PlannedCall(Step step, Scope scope, Body body, String idempotencyKey, int attempt) {}
