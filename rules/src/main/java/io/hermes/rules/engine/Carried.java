package io.hermes.rules.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What few deliveries need to remember from one attempt to the next. It is stored with their {@link Progress}.
 *
 * @param keyRoute the route in its idempotency key, after a reroute gave it to another
 * @param otherReplay the number in its key on the executor that it is not on, first or fallback, where that differs
 * @param nextReplay the lowest number that the next action of its chain may have in its key
 * @param batchLimit lowered each time that a batch which held it failed
 * @param after the routes that it has not yet seen succeed for its event
 */
record Carried(
        @Nullable String keyRoute, @Nullable Integer otherReplay, int nextReplay, int batchLimit, List<String> after) {
    static final int ANY = Integer.MAX_VALUE;
    static final Carried NOTHING = new Carried(null, null, 0, ANY, List.of());

    Carried withKeyRoute(@Nullable String route) {
        return new Carried(route, otherReplay, nextReplay, batchLimit, after);
    }

    Carried withOtherReplay(@Nullable Integer number) {
        return new Carried(keyRoute, number, nextReplay, batchLimit, after);
    }

    Carried withNextReplay(int number) {
        return new Carried(keyRoute, otherReplay, number, batchLimit, after);
    }

    Carried withBatchLimit(int limit) {
        return new Carried(keyRoute, otherReplay, nextReplay, limit, after);
    }

    Carried withAfter(List<String> routes) {
        return new Carried(keyRoute, otherReplay, nextReplay, batchLimit, routes);
    }
}
