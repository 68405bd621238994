package io.hermes.rules.engine;

import org.jspecify.annotations.Nullable;

/**
 * What few deliveries need to remember from one attempt to the next. It is stored with their {@link Progress}.
 *
 * @param keyRoute the route in its idempotency key, after a reroute gave it to another
 * @param otherReplay the number in its key on the executor that it is not on, first or fallback, where that differs
 * @param nextReplay the lowest number that the next action of its chain may have in its key
 * @param batchLimit lowered each time that a batch which held it failed
 */
record Carried(@Nullable String keyRoute, @Nullable Integer otherReplay, int nextReplay, int batchLimit) {
    static final int ANY = Integer.MAX_VALUE;
    static final Carried NOTHING = new Carried(null, null, 0, ANY);

    Carried withKeyRoute(@Nullable String route) {
        return new Carried(route, otherReplay, nextReplay, batchLimit);
    }

    Carried withOtherReplay(@Nullable Integer number) {
        return new Carried(keyRoute, number, nextReplay, batchLimit);
    }

    Carried withNextReplay(int number) {
        return new Carried(keyRoute, otherReplay, number, batchLimit);
    }

    Carried withBatchLimit(int limit) {
        return new Carried(keyRoute, otherReplay, nextReplay, limit);
    }
}
