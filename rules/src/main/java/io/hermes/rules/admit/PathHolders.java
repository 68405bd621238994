package io.hermes.rules.admit;

import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.webhook.HookPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Gives out the paths of webhooks, first come first served. Within a namespace, a path may lie below one that ends in a
 * star, and then wins. Across namespaces it may not, since one would take the other's events.
 */
final class PathHolders {
    private final TreeMap<String, ResourceName> holders = new TreeMap<>();
    private final Map<String, ResourceName> starred = new HashMap<>();

    /** Claims the path, or says who is in the way. */
    List<Problem> claim(ResourceName collector, String written) {
        HookPath path = HookPath.of(written);
        Stream<ResourceName> above = HookPath.basesAbove(path.base()).stream()
                .filter(starred::containsKey)
                .map(starred::get);
        // The character after the slash is 0.
        Stream<ResourceName> below = path.andBelow()
                ? holders.subMap(path.base() + "/", path.base() + "0").values().stream()
                : Stream.empty();
        List<Problem> problems = Stream.concat(
                        Stream.ofNullable(holders.get(path.base())),
                        Stream.concat(above, below)
                                .filter(other -> !other.namespace().equals(collector.namespace())))
                .limit(1)
                .map(holder -> HookPaths.taken(written, holder, collector))
                .toList();
        if (problems.isEmpty()) {
            holders.put(path.base(), collector);
            if (path.andBelow()) {
                starred.put(path.base(), collector);
            }
        }
        return problems;
    }
}
