package io.hermes.rules.match;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The collectors, sources or event types that a route takes: exact names, prefixes, or all if there are none. */
public final class Names {
    private static final List<String> ALL = List.of("*");
    static final FieldPath COLLECTOR = FieldPath.compile("$.collector");
    static final FieldPath SOURCE = FieldPath.compile("$.source");
    static final FieldPath TYPE = FieldPath.compile("$.event_type");

    private final FieldPath field;
    private final Set<Object> exact = new HashSet<>();
    private final Set<String> prefixes = new HashSet<>();
    private final List<String> patterns;
    private final boolean withinNamespace;
    private final boolean takesAll;

    Names(FieldPath field, List<String> patterns) {
        this(field, patterns, patterns.isEmpty() ? ALL : patterns, false);
    }

    /** Collectors, by their stored names. No prefix reaches into another namespace than the one that it is about. */
    static Names collectors(List<String> patterns, List<String> stored) {
        return new Names(COLLECTOR, patterns, stored, true);
    }

    private Names(FieldPath field, List<String> written, List<String> resolved, boolean withinNamespace) {
        written.forEach(Names::check);
        this.field = field;
        this.patterns = written;
        this.takesAll = resolved.equals(ALL);
        this.withinNamespace = withinNamespace;
        for (String pattern : resolved) {
            if (pattern.endsWith("*")) {
                prefixes.add(pattern.substring(0, pattern.length() - 1));
            } else {
                exact.add(pattern);
            }
        }
    }

    /** Refuses a pattern that would never match what its writer meant. */
    public static void check(String pattern) {
        int star = pattern.indexOf('*');
        if (pattern.isEmpty() || (star >= 0 && star < pattern.length() - 1)) {
            throw new IllegalArgumentException("\"" + pattern + "\" is not a name, a prefix such as order.*, or *;"
                    + " for anything else use a condition with op suffix or regex");
        }
    }

    public List<String> patterns() {
        return patterns;
    }

    public boolean contains(String name) {
        return closeness(name) >= 0;
    }

    /** How well the name is matched: most for an exact name, else the longest prefix's length, and -1 for no match. */
    int closeness(String name) {
        if (takesAll) {
            return withinNamespace && name.indexOf('/') >= 0 ? -1 : 0;
        }
        if (exact.contains(name)) {
            return Integer.MAX_VALUE;
        }
        int longest = -1;
        for (String prefix : prefixes) {
            if (name.startsWith(prefix) && !(withinNamespace && name.indexOf('/', prefix.length()) >= 0)) {
                longest = Math.max(longest, prefix.length());
            }
        }
        return longest;
    }

    Optional<Guard> guard() {
        return prefixes.contains("") ? Optional.empty() : Optional.of(new Guard(field, exact, prefixes));
    }
}
