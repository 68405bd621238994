package io.hermes.rules.engine;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Brings {@link CancelKey}s together as the store does, for those who drive the engine without a database. */
public final class MemoryCancelKeys {
    private record Kept(UUID event, CancelKey key) {}

    /** An input that the engine must now be given about an event. */
    public record Due(UUID event, Input.CancelledByEvent input) {}

    private final ListMultimap<Long, Kept> holders = ArrayListMultimap.create();
    private final ListMultimap<Long, Kept> cancellers = ArrayListMultimap.create();

    /** Takes the keys of a decision that has been carried out. The event's ref must start with its time, as a UUIDv7 does. */
    public List<Due> add(UUID event, List<CancelKey> keys) {
        List<Due> due = new ArrayList<>();
        for (CancelKey key : keys) {
            var kept = new Kept(event, key);
            if (key.role() == CancelKey.Role.CANCELS) {
                cancellers.put(key.hash(), kept);
                List<Kept> reached = holders.get(key.hash()).stream()
                        .filter(holder -> reaches(kept, holder))
                        .toList();
                holders.get(key.hash()).removeAll(reached);
                reached.forEach(holder -> due.add(due(kept, holder)));
            } else {
                cancellers.get(key.hash()).stream()
                        .filter(canceller -> key.role() == CancelKey.Role.HOLDS && reaches(canceller, kept))
                        .findFirst()
                        .ifPresentOrElse(
                                canceller -> due.add(due(canceller, kept)), () -> holders.put(key.hash(), kept));
            }
        }
        return due;
    }

    /** For an event that is erased or removed. */
    public void forget(UUID event) {
        holders.values().removeIf(kept -> kept.event().equals(event));
        cancellers.values().removeIf(kept -> kept.event().equals(event));
    }

    private static boolean reaches(Kept canceller, Kept holder) {
        return holder.event().compareTo(canceller.key().reach(canceller.event())) < 0;
    }

    private static Due due(Kept canceller, Kept holder) {
        return new Due(
                holder.event(), new Input.CancelledByEvent(canceller.key().route(), canceller.event()));
    }
}
