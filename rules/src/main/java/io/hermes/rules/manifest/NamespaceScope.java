package io.hermes.rules.manifest;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The part of a runtime that a request may see and change: all of it, or what belongs to one namespace.
 *
 * @param namespace null for all, and empty for the runtime's own
 */
public record NamespaceScope(@Nullable String namespace) {
    public static final NamespaceScope ALL = new NamespaceScope(null);

    /** No namespace has this name. */
    public static final NamespaceScope NOTHING = new NamespaceScope("/");

    private static final Pattern ROUTE_OF_PROBLEM = Pattern.compile("(?:route )?([^\\s:,]+)[:,]");

    public boolean isAll() {
        return namespace == null;
    }

    /** Whether the resource with this stored name is in it. */
    public boolean owns(String name) {
        return namespace == null || namespace.equals(ResourceName.namespaceOf(name));
    }

    /** Those of the items whose resource is in it. */
    public <T> List<T> own(Collection<T> items, Function<? super T, String> name) {
        return items.stream().filter(item -> owns(name.apply(item))).toList();
    }

    /** Whether the failure of an expression on an event, which begins with its route's name, is of a route in it. */
    public boolean ownsProblem(String problem) {
        Matcher route = ROUTE_OF_PROBLEM.matcher(problem);
        return isAll() || (route.lookingAt() && owns(route.group(1)));
    }
}
