package io.hermes.runtime.deliver;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.match.Route;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.store.Groups;
import java.time.Duration;

/** Has groups reviewed at their deadlines and after their members' changes, and raises the alerts that follow. */
final class GroupReviewer {
    private static final Duration OFTEN = Duration.ofMillis(100);
    // Only the groups of a route that was edited or deleted can come due in a runtime whose rules gather nothing.
    private static final Duration WHEN_UNUSED = Duration.ofSeconds(1);

    private final Groups groups;
    private final DeliveryServices services;
    private Rules seen = Rules.NONE;
    private boolean used;

    private GroupReviewer(Groups groups, DeliveryServices services) {
        this.groups = groups;
        this.services = services;
    }

    static Chore chore(Groups groups, DeliveryServices services) {
        return new Chore("closing groups", new GroupReviewer(groups, services)::review, WHEN_UNUSED);
    }

    private Duration review() {
        Groups.Reviewed reviewed = groups.review();
        for (Change change : reviewed.applied()) {
            // A member that dies with its group's action adds nothing to that action's alert.
            if (!Seat.is(change.before(), Seat.GATHERED)) {
                change.after().forEach(delivery -> services.alerts().ifDead(delivery, null));
            }
        }
        Rules rules = services.versions().current().rules();
        if (!rules.equals(seen)) {
            seen = rules;
            used = rules.router().routes().stream().anyMatch(Route::gathers);
        }
        // After work it looks again at once, since a chore's rest grows with the time that its last step took.
        return reviewed.more() || !reviewed.applied().isEmpty() ? Duration.ZERO : used ? OFTEN : WHEN_UNUSED;
    }
}
