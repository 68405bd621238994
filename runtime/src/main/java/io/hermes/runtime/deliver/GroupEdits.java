package io.hermes.runtime.deliver;

import io.hermes.crds.route.Gather;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.match.Route;
import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.store.Groups;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Goes through the open groups after an edit of {@code gather}, and at the start, since one may have been made meanwhile. */
final class GroupEdits {
    private static final Duration IDLE = Duration.ofMillis(500);
    // Any rest at all makes a chore leave most of the time to others.
    private static final Duration BETWEEN_PAGES = Duration.ofMillis(1);

    private final Groups groups;
    private final RuleVersions versions;
    private Rules seen = Rules.NONE;
    private Map<String, Optional<Gather>> settings = Map.of();
    private @Nullable UUID after;

    private GroupEdits(Groups groups, RuleVersions versions) {
        this.groups = groups;
        this.versions = versions;
    }

    static Chore chore(Groups groups, RuleVersions versions) {
        return new Chore("bringing edits to open groups", new GroupEdits(groups, versions)::step, IDLE);
    }

    private Duration step() {
        Snapshot current = versions.current();
        if (current.newestRunning() > current.sameUpTo()) {
            return IDLE; // Older rules would undo what newer ones have done.
        }
        if (!current.rules().equals(seen)) {
            seen = current.rules();
            Map<String, Optional<Gather>> edited = seen.router().routes().stream()
                    .collect(Collectors.toMap(
                            Route::name,
                            route -> Optional.ofNullable(route.spec().gather())));
            after = edited.equals(settings) ? after : Groups.START;
            settings = edited;
        }
        if (after != null) {
            after = groups.noteEdited(seen, after).orElse(null);
        }
        return after == null ? IDLE : BETWEEN_PAGES;
    }
}
