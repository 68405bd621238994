package io.hermes.rules.diff;

import io.hermes.crds.route.Gather;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.explain.GatherPreview;
import io.hermes.rules.match.Route;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what an edit does to how routes gather, which no comparison of single events shows. */
final class GatherNotes {
    private GatherNotes() {}

    static List<String> of(Rules before, Rules after) {
        return Stream.concat(before.router().routes().stream(), after.router().routes().stream())
                .filter(Route::gathers)
                .map(Route::name)
                .distinct()
                .sorted()
                .flatMap(name -> note(
                        name,
                        before.route(name).map(route -> route.spec().gather()).orElse(null),
                        after.route(name).orElse(null))
                        .stream())
                .toList();
    }

    private static Optional<String> note(String name, @Nullable Gather was, @Nullable Route route) {
        String subject = "The route " + name;
        if (route == null) {
            return Optional.of(
                    subject
                            + " would be gone. The members of its open groups would wait for it, until they are rerouted or become dead letters.");
        }
        Gather would = route.spec().gather();
        if (would == null) {
            return Optional.of(
                    subject
                            + " would stop gathering. The members of its open groups would run one by one, at their groups' deadlines.");
        } else if (would.equals(was)) {
            return Optional.empty();
        }
        String waits = subject + " would hold each event " + GatherPreview.closing(would)
                + ". Its actions run once for a group, but are counted here for each event.";
        return Optional.of(
                was == null
                        ? waits
                        : waits + " An open group takes the new settings at its next member or its present deadline"
                                + (Objects.equals(was.key(), would.key()) ? "." : ", and keeps its key."));
    }
}
