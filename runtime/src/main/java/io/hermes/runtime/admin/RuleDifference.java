package io.hermes.runtime.admin;

import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.hermes.rules.engine.SetAside;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.explain.Explanation.Result;
import io.hermes.rules.explain.Explanation.RouteReport;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.manifest.ResourceName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way in which today's rules would treat a stored event otherwise than its record shows.
 *
 * @param action null if it is about the whole route
 */
record RuleDifference(String route, @Nullable String action, String message) {

    /**
     * Compares the record with an explanation of every route in force.
     *
     * @param matched the routes that took the event
     */
    static List<RuleDifference> between(Collection<String> matched, List<ActionOutcome> recorded, Explanation today) {
        Multimap<String, ActionOutcome> byRoute = Multimaps.index(recorded, ActionOutcome::route);
        Set<String> gone = new LinkedHashSet<>(matched);
        List<RuleDifference> differences = new ArrayList<>();
        for (RouteReport route : today.routes()) {
            String name = route.name();
            boolean took = gone.remove(name);
            if (route.result() == Result.failed && wasSetAside(recorded, name)) {
                continue; // It was too costly then as well.
            }
            if (took != (route.result() == Result.fires)) {
                String how = took
                        ? " took the event, and today it would not."
                        : " did not take the event, and today it would.";
                differences.add(new RuleDifference(name, null, "Route " + name + how));
            } else {
                for (Preview action : route.actions()) {
                    compare(action, byRoute.get(name))
                            .ifPresent(how -> differences.add(new RuleDifference(
                                    name,
                                    action.name(),
                                    "Action " + action.name() + " of route " + name + " " + how + ".")));
                }
            }
        }
        gone.forEach(name -> differences.add(
                new RuleDifference(name, null, "Route " + name + " took the event, and is no longer in force.")));
        return differences;
    }

    private static boolean wasSetAside(List<ActionOutcome> recorded, String route) {
        return recorded.stream()
                .anyMatch(each -> each.action().equals(SetAside.ACTION)
                        && ResourceName.namespaceOf(each.route()).equals(ResourceName.namespaceOf(route)));
    }

    private static Optional<String> compare(Preview today, Collection<ActionOutcome> ofRoute) {
        ActionOutcome then = ofRoute.stream()
                .filter(each -> each.action().equals(today.name()))
                .findFirst()
                .orElse(null);
        if (today.result() == Preview.Result.skipped && then != null && then.hasSucceeded()) {
            return Optional.of("succeeded, and today it would be skipped");
        } else if (today.result() != Preview.Result.sends) {
            return Optional.empty();
        }
        String sends = ", and today it would send to " + today.executor();
        if (then != null) {
            return then.wasSkipped() ? Optional.of("was skipped" + sends) : Optional.empty();
        }
        // While a route has a delivery left, an action without a record may still be to come.
        return ofRoute.stream().allMatch(each -> each.wasSkipped() || each.hasSucceeded())
                ? Optional.of("did not run" + sends)
                : Optional.empty();
    }
}
