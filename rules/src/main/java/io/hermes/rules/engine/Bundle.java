package io.hermes.rules.engine;

import java.util.UUID;

/**
 * One row that stands for several deliveries that were leased together.
 *
 * @param first the earliest ref among them
 * @param id tells it from a later owner's bundle with the same first ref
 */
public record Bundle(UUID first, long id, int size) {}
