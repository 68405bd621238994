package io.hermes.runtime.health;

import io.hermes.rules.manifest.ResourceId;
import java.util.List;
import java.util.stream.Stream;

/** Finds the routes that get nothing from a collector that they name. No count shows that, since nothing fails. */
final class ConsentTroubles {
    private ConsentTroubles() {}

    static Stream<Finding> of(Readings readings) {
        return readings.rules().rules().withheld().entrySet().stream()
                .map(route -> readings.noticed(
                        ResourceId.ROUTE,
                        route.getKey(),
                        "RefNotPermitted",
                        "It is not given the events of " + String.join(", ", route.getValue()) + ".",
                        "Correct the name, or have the collector's owner add this namespace to shareWith."
                                + " For a route with ordering, a webhook also needs shareWith.allowOrdering.",
                        List.of()));
    }
}
