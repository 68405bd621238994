package io.hermes.rules.engine;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.MadeFrom;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Action;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.TemplateException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one call reads that can hold other events' content. Its answer and the events that it emits may then hold that
 * content too, in any spelling, and must go when it is erased.
 *
 * @param sources {@link #ELEMENTS}, and the names of the actions whose answers it reads
 * @param envelopeSize as it was read, since an erasure changes it
 * @param progressSize the same of its chain's answers
 */
public record Reads(Task task, Set<String> sources, int envelopeSize, long progressSize) {
    /** The part of an envelope that its elements come from. No action has this name. */
    public static final String ELEMENTS = ".elements";

    /** The other members of its group. */
    public static final String MEMBERS = ".members";

    public static final Reads NONE = new Reads(new Task("", "", "", false), Set.of(), 0, 0);

    public static Reads of(Step step, Event event, Progress progress, Rules rules) {
        Body envelope = event.envelope();
        if (envelope == null && progress.size() == 0 && event.earlier().isEmpty()) {
            return NONE;
        }
        Set<String> sources = new HashSet<>();
        for (Expression lookup : Lookups.of(step.action(), step.executor())) {
            if (envelope != null && (reachesElements(lookup, event.collector(), rules) || givesAList(lookup, event))) {
                sources.add(ELEMENTS);
            }
            if (!event.earlier().isEmpty() && lookup.names().contains("events")) {
                sources.add(MEMBERS);
            }
            for (String action : progress.steps().keySet()) {
                if (reachesAnswer(lookup, action) && progress.hasAnswerOf(action)) {
                    sources.add(action);
                }
            }
        }
        return sources.isEmpty()
                ? NONE
                : new Reads(step.task(), sources, envelope == null ? 0 : envelope.bytes().length, progress.size());
    }

    /** The same by today's rules, for a call that another pod may have started. If they no longer have its action, it read all. */
    public static Reads of(Delivery delivery, Event event, Rules rules) {
        Task task = delivery.task();
        Progress progress = delivery.progress();
        Body envelope = event.envelope();
        Set<String> sources = new HashSet<>(Sets.filter(progress.steps().keySet(), progress::hasAnswerOf));
        if (envelope != null) {
            sources.add(ELEMENTS);
        }
        if (delivery.origin().gathered()) {
            sources.add(MEMBERS);
        }
        sources.removeIf(source -> !mayHaveRead(rules, event.collector(), task, source));
        return new Reads(task, sources, envelope == null ? 0 : envelope.bytes().length, progress.size());
    }

    /** What an object says that the call which made it read. */
    public static Reads of(MadeFrom object) {
        return new Reads(NONE.task(), object.sources(), object.envelopeSize(), 0);
    }

    /** Judges a call of which nothing was noted by today's rules. One that they no longer have may have read anything. */
    public static boolean mayHaveRead(Rules rules, String collector, Task task, String source) {
        Action action = rules.route(task.route())
                .flatMap(route -> route.action(task.action()))
                .orElse(null);
        ExecutorSpec executor = rules.executor(task.executor()).orElse(null);
        return action == null
                || executor == null
                || Iterables.any(
                        Lookups.of(action, executor),
                        lookup -> source.equals(ELEMENTS)
                                ? reachesElements(lookup, collector, rules)
                                : reachesAnswer(lookup, source));
    }

    public boolean isEmpty() {
        return sources.isEmpty();
    }

    public boolean hasMembers() {
        return sources.contains(MEMBERS);
    }

    public boolean hasElements() {
        return sources.contains(ELEMENTS);
    }

    private static boolean reachesAnswer(Expression lookup, String action) {
        return lookup.names().contains("events")
                || overlap(lookup.path(), List.of("steps", action, "output"))
                || overlap(lookup.path(), List.of("steps", action, "response", "headers"));
    }

    /** What the split does not read, as {@code envelope.shop} beside {@code payload.items}, is no element's. */
    private static boolean reachesElements(Expression lookup, String collector, Rules rules) {
        if (!lookup.names().contains("envelope")) {
            return lookup.names().contains("events");
        }
        String split = rules.collector(collector).map(CollectorSpec::split).orElse(null);
        List<Object> fields = withoutName(lookup);
        return split == null
                || fields.stream().anyMatch(Integer.class::isInstance)
                || Lookups.ofSplit(split).stream()
                        .anyMatch(read -> read.names().contains("payload") && overlap(withoutName(read), fields));
    }

    /** The event may have been split by an earlier version of its collector, from any list. */
    private static boolean givesAList(Expression lookup, Event event) {
        try {
            return lookup.names().contains("envelope") && holdsAList(lookup.evaluate(Scope.of(event)));
        } catch (TemplateException absent) {
            return false;
        }
    }

    private static boolean holdsAList(@Nullable Object value) {
        return value instanceof List<?>
                || (value instanceof Map<?, ?> fields
                        && fields.values().stream().anyMatch(Reads::holdsAList));
    }

    private static List<Object> withoutName(Expression lookup) {
        List<Object> path = lookup.path();
        return path.subList(1, path.size());
    }

    private static boolean overlap(List<Object> one, List<Object> other) {
        int shared = Math.min(one.size(), other.size());
        return one.subList(0, shared).equals(other.subList(0, shared));
    }
}
