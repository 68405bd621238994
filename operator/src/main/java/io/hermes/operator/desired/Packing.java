package io.hermes.operator.desired;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Shares files out among the parts. A file stays where it is, so that an edit rewrites one part. */
final class Packing {
    /** What Kubernetes lets a ConfigMap or Secret hold, less room for a revision. */
    static final int OBJECT_BYTES = 1023 * 1024;

    /** The rest is kept for namespaces that are full, whose files still change a little as resources are deleted. */
    private static final int GROWTH_BYTES = 960 * 1024;

    private Packing() {}

    /**
     * Gives the next data of the parts. All data is by file name, in base64.
     *
     * @param wanted by namespace
     * @param full the namespaces that have been kept from growing
     * @throws NoRoomException if some do not fit
     */
    static List<Map<String, String>> pack(
            List<Map<String, String>> before, Map<String, Map<String, String>> wanted, Set<String> full) {
        Set<String> missing = wanted.values().stream()
                .flatMap(files -> files.keySet().stream())
                .collect(toCollection(HashSet::new));
        List<Map<String, String>> parts = new ArrayList<>();
        Map<String, Integer> homes = new HashMap<>();
        Map<String, Long> sizesBefore = new HashMap<>();
        for (Map<String, String> part : before) {
            Map<String, String> kept = new TreeMap<>();
            part.forEach((name, content) -> {
                homes.put(NamespaceFiles.namespaceOf(name), parts.size());
                sizesBefore.merge(NamespaceFiles.namespaceOf(name), size(content), Long::sum);
                if (missing.remove(name)) {
                    kept.put(name, content);
                }
            });
            parts.add(kept);
        }
        // Those that grow least come first, so that none takes the room which another has just vacated for itself.
        List<Map.Entry<String, Map<String, String>>> turns = wanted.entrySet().stream()
                .sorted(Comparator.comparing(
                                (Map.Entry<String, Map<String, String>> entry) -> !full.contains(entry.getKey()))
                        .thenComparingLong(
                                entry -> size(entry.getValue()) - sizesBefore.getOrDefault(entry.getKey(), 0L)))
                .toList();
        Set<String> crowdedOut = new TreeSet<>();
        for (var turn : turns) {
            String namespace = turn.getKey();
            int limit = full.contains(namespace) ? OBJECT_BYTES : GROWTH_BYTES;
            turn.getValue().forEach((name, content) -> {
                if (missing.contains(name)) {
                    Stream.concat(
                                    Stream.ofNullable(homes.get(namespace)).map(parts::get),
                                    parts.stream().sorted(Comparator.comparingLong(Packing::size)))
                            .filter(part -> size(part) + size(content) <= limit)
                            .findFirst()
                            .ifPresentOrElse(part -> part.put(name, content), () -> crowdedOut.add(namespace));
                }
            });
        }
        if (!crowdedOut.isEmpty()) {
            throw new NoRoomException(crowdedOut);
        }
        return parts;
    }

    static long size(Map<String, String> data) {
        return data.values().stream().mapToLong(Packing::size).sum();
    }

    static long size(String base64) {
        return base64.length() * 3L / 4;
    }
}
