package io.hermes.rules.diff;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How proposed resources would have treated stored events differently.
 *
 * @param affected the events with at least one change
 * @param newlyUnmatched the events that some route takes now, and none would
 * @param notes what the comparison could not take into account
 */
public record Difference(long examined, long affected, long newlyUnmatched, List<Change> changes, List<String> notes) {
    public static final int SAMPLES = 3;
    public static final Difference NONE = new Difference(0, 0, 0, List.of(), List.of());

    /** What happens to a delivery, the gravest first. */
    public enum Effect {
        lost,
        /** It would be dead, because a template or its route's ordering key fails. */
        broken,
        gained,
        /** Its body, URL, headers or params would differ. */
        changed,
        /** Its template fails now, and would not. */
        mended
    }

    /** One effect on one action, and how many events it touches. */
    public record Change(
            Effect effect, String route, String action, String executor, long events, List<Example> samples) {
        Change plus(Change other) {
            List<Example> both = Stream.concat(samples.stream(), other.samples.stream())
                    .limit(SAMPLES)
                    .toList();
            return new Change(effect, route, action, executor, events + other.events, both);
        }
    }

    /** An event that a change touches. Its ref is what {@code hermes explain} and {@code trace} take. */
    public record Example(String ref, String id, String type) {}

    /** Adds the result for further events. */
    public Difference plus(Difference other) {
        return new Difference(
                examined + other.examined,
                affected + other.affected,
                newlyUnmatched + other.newlyUnmatched,
                sum(Stream.concat(changes.stream(), other.changes.stream())),
                Stream.concat(notes.stream(), other.notes.stream()).distinct().toList());
    }

    static List<Change> sum(Stream<Change> changes) {
        Map<Change, Change> sums = new TreeMap<>(Comparator.comparing(Change::effect)
                .thenComparing(Change::route)
                .thenComparing(Change::action)
                .thenComparing(Change::executor));
        changes.forEach(change -> sums.merge(change, change, Change::plus));
        return List.copyOf(sums.values());
    }
}
