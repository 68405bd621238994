package io.hermes.runtime.admin;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import java.util.List;
import java.util.stream.Stream;

/** Finds what is hidden in a stored event. */
record Redactions(Rules rules, History history) {
    Redaction of(ListedEvent event) {
        List<String> paths = own(event);
        // A path that was added since hides in the parent, and so in all that was made from it.
        return new Redaction(
                !paths.containsAll(Redaction.WHOLE_BODY) && derivesFromHidden(event)
                        ? Stream.concat(paths.stream(), Redaction.WHOLE_BODY.stream())
                                .toList()
                        : paths);
    }

    /** The event as a Viewer may see it. */
    Event shown(ListedEvent listed, Event event) {
        return shown(of(listed), listed, event);
    }

    static Event shown(Redaction redaction, ListedEvent listed, Event event) {
        return listed.status() == EventStatus.UNDECODABLE
                ? redaction.applyToUndecodable(event)
                : redaction.apply(event);
    }

    private List<String> own(ListedEvent event) {
        return Redaction.paths(rules, event.flow().collector(), event.redact());
    }

    private boolean derivesFromHidden(ListedEvent event) {
        if (event.parent() == null
                || rules.collectors().values().stream()
                        .allMatch(spec -> spec.redact().isEmpty())) {
            return false;
        }
        // A parent that retention has removed may have been any collector's.
        return history.find(event.parent())
                .map(parent -> !own(parent).isEmpty() || derivesFromHidden(parent))
                .orElse(true);
    }
}
