package io.hermes.client;

/**
 * What an agent has taken and Hermes has not yet stored.
 *
 * @param refusedRows the outbox's rows that have a {@code failure}, which are not among those that wait
 */
public record Backlog(long memoryBytes, long diskBytes, long outboxRows, long refusedRows) {}
