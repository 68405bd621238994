package io.hermes.runtime.admin;

import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.match.Route;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.observe.Share;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of resource that have a page of their own. */
enum ResourceKind {
    COLLECTOR,
    ROUTE,
    EXECUTOR;

    String plural() {
        return Names.of(this) + "s";
    }

    Optional<? extends CustomResource<?, ?>> find(Rules rules, String name) {
        Resources resources = rules.resources();
        List<? extends CustomResource<?, ?>> all = switch (this) {
            case COLLECTOR -> resources.collectors();
            case ROUTE -> resources.routes();
            case EXECUTOR -> resources.executors();
        };
        return all.stream()
                .filter(each -> ResourceName.of(each).toString().equals(name))
                .findFirst();
    }

    /** What is plotted for a resource. Calls are counted by executor, so a route shows those of the executors it uses. */
    List<Share> shares(Rules rules, String name) {
        return switch (this) {
            case COLLECTOR -> List.of(Share.ofCollector(name));
            case ROUTE ->
                Stream.concat(
                                Stream.of(Share.ofRoute(name)),
                                executorsOf(rules, name).map(Share::ofExecutor))
                        .toList();
            case EXECUTOR -> List.of(Share.ofExecutor(name));
        };
    }

    /** Whether a route belongs in the explanation of a sample that is tried against this resource. */
    boolean concerns(Rules rules, String name, String route) {
        return switch (this) {
            case COLLECTOR -> true;
            case ROUTE -> route.equals(name);
            case EXECUTOR -> executorsOf(rules, route).anyMatch(name::equals);
        };
    }

    private static Stream<String> executorsOf(Rules rules, String route) {
        return rules.route(route).map(Route::executors).orElse(List.of()).stream()
                .distinct();
    }
}
