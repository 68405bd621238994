package io.hermes.runtime.history;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Group;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.explain.SafeText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what is hidden in a stored event. */
public record Redactions(Rules rules, History history) {
    // No event has this header, so the event is shown whole, and only its attempts and children are hidden.
    private static final List<String> ONLY_WHAT_DERIVES = List.of("$.headers['(members)']");

    public Redaction of(ListedEvent event) {
        return new Redaction(paths(event));
    }

    /** A repeat hides what its event does, and what was hidden when it came. */
    public List<String> paths(ListedEvent first, Event repeat) {
        List<String> paths = union(paths(first), repeat.redact());
        // Paths may be written for the whole message, in whose kept outline an element has no place.
        return paths.isEmpty() || repeat.envelope() == null ? paths : union(paths, Redaction.WHOLE_BODY);
    }

    List<String> paths(ListedEvent event) {
        List<String> paths = own(event);
        // A path that was added since hides in the parent, and so in all that was made from it.
        return !paths.containsAll(Redaction.WHOLE_BODY) && derivesFromHidden(event)
                ? union(paths, Redaction.WHOLE_BODY)
                : paths;
    }

    /** The paths of an event, unless its parent, its envelope or an alert's text has a say in what they hide. */
    Optional<List<String>> pathsOfBodyAlone(BodyStart start) {
        String collector = start.event().collector();
        List<String> paths = Redaction.paths(rules, collector, start.event().redact());
        return ((start.emitted() || Rules.isAlerts(collector)) && anythingIsHidden())
                        || (start.split() && !paths.isEmpty())
                ? Optional.empty()
                : Optional.of(paths);
    }

    private static List<String> union(List<String> some, List<String> others) {
        return Stream.concat(some.stream(), others.stream()).distinct().toList();
    }

    /** The event as a Viewer may see it. */
    public Event shown(ListedEvent listed, Event event) {
        return shown(of(listed), listed, event);
    }

    public static Event shown(Redaction redaction, ListedEvent listed, Event event) {
        return listed.status() == EventStatus.UNDECODABLE
                ? redaction.applyToUndecodable(event)
                : redaction.apply(event);
    }

    private List<String> own(ListedEvent event) {
        List<String> paths = quotesHidden(event)
                ? List.of("$.payload.last_failure")
                : Redaction.paths(rules, event.flow().collector(), event.redact());
        return paths.isEmpty() && event.leads() && leadsHiddenMembers(event) ? ONLY_WHAT_DERIVES : paths;
    }

    /** A member that was emitted may have been made from any collector's event. */
    private boolean leadsHiddenMembers(ListedEvent event) {
        return history.groupsOf(event.ref()).stream()
                .filter(listed -> event.ref().equals(listed.group().leader()))
                .anyMatch(listed -> listed.group().hides()
                        || listed.members().stream()
                                .map(Group.Member::collector)
                                .distinct()
                                .anyMatch(collector -> rules.executor(collector).isPresent()
                                        ? anythingIsHidden()
                                        : !Redaction.paths(rules, collector, List.of())
                                                .isEmpty()));
    }

    /** The first release's alerts quote a target's answer, and do not say to which event. */
    private boolean quotesHidden(ListedEvent event) {
        return event.flow().type().equals("hermes.circuit_opened")
                && anythingIsHidden()
                && history.read(event.ref())
                        .filter(alert -> SafeText.quotesAnAnswer(alert.event()))
                        .isPresent();
    }

    private boolean anythingIsHidden() {
        return rules.collectors().values().stream()
                .anyMatch(spec -> !spec.redact().isEmpty());
    }

    private boolean derivesFromHidden(ListedEvent event) {
        if (event.parent() == null || !anythingIsHidden()) {
            return false;
        }
        // A parent that retention has removed may have been any collector's.
        return history.find(event.parent())
                .map(parent -> !own(parent).isEmpty() || derivesFromHidden(parent))
                .orElse(true);
    }
}
