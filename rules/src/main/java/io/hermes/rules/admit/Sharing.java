package io.hermes.rules.admit;

import io.hermes.crds.HermesCollector;
import io.hermes.crds.collector.ShareWith;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Which collectors the routes of each namespace may take events from. A namespace is empty for the runtime's own. */
final class Sharing {
    private final Namespaces namespaces;
    private final Map<String, ShareWith> offers = new TreeMap<>();
    private final Map<String, List<String>> byNamespace = new HashMap<>();
    private final Set<String> unordered = new HashSet<>();
    private final Predicate<String> isKnown;

    Sharing(Resources resources) {
        namespaces = resources.namespaces();
        for (HermesCollector collector : resources.collectors()) {
            ShareWith offer = collector.getSpec().shareWith();
            if (offer != null) {
                offers.put(ResourceName.of(collector).toString(), offer);
                if (collector.getSpec().webhook() != null && !offer.allowOrdering()) {
                    unordered.add(ResourceName.of(collector).toString());
                }
            }
        }
        // One team's folder has neither the runtime nor the collectors of others, and must still be testable.
        Set<String> present = resources.runtimes().isEmpty()
                ? resources.all().stream()
                        .map(resource -> ResourceName.of(resource).namespace())
                        .collect(Collectors.toSet())
                : null;
        isKnown = namespace -> present == null || present.contains(namespace);
    }

    /** The stored names of the collectors of other namespaces that are shared with this one. */
    List<String> sharedWith(String namespace) {
        return byNamespace.computeIfAbsent(
                namespace,
                first -> offers.entrySet().stream()
                        .filter(offer ->
                                !ResourceName.namespaceOf(offer.getKey()).equals(namespace))
                        .filter(offer -> namespaces.isChosen(namespace, offer.getValue()))
                        .map(Map.Entry::getKey)
                        .toList());
    }

    /** Those of them that a route with ordering may name. It keeps a webhook's events from the spool, so the owner must agree. */
    List<String> orderableBy(String namespace) {
        return sharedWith(namespace).stream()
                .filter(name -> !unordered.contains(name))
                .toList();
    }

    /** A route's {@code match.collectors} in stored form. Of other namespaces it holds only what they share, by exact name. */
    List<String> resolve(String namespace, List<String> written, boolean ordered) {
        List<String> stored = new ArrayList<>();
        for (String pattern : written.isEmpty() ? List.of("*") : written) {
            ResourceName wanted = namespaces.resolve(namespace, pattern);
            if (wanted.namespace().equals(namespace)) {
                // A further slash would make it the name of another namespace.
                if (wanted.name().indexOf('/') < 0) {
                    stored.add(wanted.toString());
                }
            } else if (isKnown.test(wanted.namespace())) {
                (ordered ? orderableBy(namespace) : sharedWith(namespace))
                        .stream().filter(shared -> names(wanted, shared)).forEach(stored::add);
            } else if (!pattern.endsWith("*")) {
                stored.add(wanted.toString());
            }
        }
        return stored;
    }

    /** Those of a route's {@code match.collectors} that name another namespace, and get less than they ask of it. */
    List<String> withheld(String namespace, List<String> written, boolean ordered) {
        return written.stream()
                .filter(pattern ->
                        !namespaces.resolve(namespace, pattern).namespace().equals(namespace))
                .filter(pattern -> {
                    List<String> given = resolve(namespace, List.of(pattern), ordered);
                    return given.isEmpty() || !given.equals(resolve(namespace, List.of(pattern), false));
                })
                .toList();
    }

    static boolean names(ResourceName pattern, String stored) {
        ResourceName collector = ResourceName.parse(stored);
        String name = pattern.name();
        return collector.namespace().equals(pattern.namespace())
                && (name.endsWith("*")
                        ? collector.name().startsWith(name.substring(0, name.length() - 1))
                        : collector.name().equals(name));
    }
}
