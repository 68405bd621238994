package io.hermes.runtime.jobs;

import com.google.common.collect.Maps;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.Refs;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The events that a filter found, each in the state that it had. A job touches these and no others.
 *
 * @param madeAt what arrives later is no part of it, or counting could chase intake for ever
 * @param reached the last ref that has been judged
 */
public record Selection(
        UUID id,
        Job.Kind kind,
        NamespaceScope scope,
        Map<String, String> filter,
        Instant madeAt,
        UUID reached,
        boolean complete,
        long total) {
    private static final Set<String> SEARCHED_CONTENT = Set.of("find", "contains", "value", "message");

    static Selection begin(Job.Kind kind, NamespaceScope scope, Map<String, String> filter, Instant now) {
        return new Selection(Refs.next(now), kind, scope, filter, now, Refs.FIRST, false, 0);
    }

    /** The same for events beyond this ref only. */
    Selection from(UUID ref) {
        return new Selection(id, kind, scope, filter, madeAt, ref, complete, total);
    }

    /** The events that it is chosen from. */
    History reach(History history) {
        return kind.reach(history.within(scope));
    }

    Filter parsed() {
        return Filter.parse(filter, madeAt);
    }

    RefRange range() {
        Filter parsed = parsed();
        RefRange all = RefRange.of(parsed).oldestFirst();
        return parsed.has(Filter.Field.REF) ? all : all.endingBefore(Refs.startOf(madeAt.plusMillis(1)));
    }

    /** The filter as the record keeps it. It outlives an erasure and any Viewer reads it, so it quotes no body. */
    Map<String, String> recordedFilter() {
        return Maps.transformEntries(filter, (name, value) -> SEARCHED_CONTENT.contains(name) ? "[not kept]" : value);
    }
}
