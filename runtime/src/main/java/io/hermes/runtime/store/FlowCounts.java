package io.hermes.runtime.store;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Adds up counts by the name of a {@link Flow}, in bounded memory. Senders choose types, so there can be as many as
 * there are events. When their names outgrow a limit, the flows that have the most of them and differ in nothing else
 * are merged into one of {@link Flow#MANY_TYPES}. It takes in all later counts of those flows, so the sums stay exact.
 */
final class FlowCounts implements Tally.Sums {
    /** Room for about 8,000 types of ordinary length. */
    static final int MOST_CHARACTERS = 512 << 10;

    /** The counts of flows that differ only in their types. */
    private static final class Types {
        private final Map<String, Long> counts = new HashMap<>();
        // Of all names but the first, which merging would not save.
        private long characters;
    }

    private final Map<String, Types> byPrefix = new HashMap<>();
    private long characters;

    @Override
    public void add(String name, long n) {
        int typeAt = Flow.typeOffset(name);
        String type = name.substring(typeAt);
        Types types = byPrefix.computeIfAbsent(name.substring(0, typeAt), prefix -> new Types());
        if (types.counts.containsKey(Flow.MANY_TYPES)) {
            types.counts.merge(Flow.MANY_TYPES, n, Long::sum);
            return;
        }
        if (!types.counts.isEmpty() && !types.counts.containsKey(type)) {
            types.characters += name.length();
            characters += name.length();
        }
        types.counts.merge(type, n, Long::sum);
        if (type.equals(Flow.MANY_TYPES)) {
            merge(types);
        }
        while (characters > MOST_CHARACTERS) {
            merge(Collections.max(byPrefix.values(), Comparator.comparingLong(each -> each.characters)));
        }
    }

    private void merge(Types types) {
        long sum = types.counts.values().stream().mapToLong(n -> n).sum();
        types.counts.clear();
        types.counts.put(Flow.MANY_TYPES, sum);
        characters -= types.characters;
        types.characters = 0;
    }

    /** Once all events of a merged flow have gone, its types count apart again. */
    @Override
    public Map<String, Long> sums() {
        Map<String, Long> sums = new HashMap<>();
        byPrefix.forEach((prefix, types) -> types.counts.forEach((type, n) -> sums.put(prefix + type, n)));
        sums.values().removeIf(n -> n == 0);
        return sums;
    }
}
