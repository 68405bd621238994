package io.hermes.runtime.admin;

import com.google.common.collect.Comparators;
import io.hermes.crds.runtime.Admin.Role;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who calls the admin API, and what they may do.
 *
 * @param name as the audit record shows it
 * @param everywhere their role in the whole runtime, if they have one
 * @param namespaces their roles in single namespaces, by the names that Kubernetes gives them
 */
public record User(String name, @Nullable Role everywhere, Map<String, Role> namespaces) {
    /** Someone who may do nothing yet. */
    public static User named(String name) {
        return new User(name, null, Map.of());
    }

    /** Adds a role in the whole runtime. Of two roles in one place, the stronger counts. */
    public User withRole(Role role) {
        return new User(name, everywhere == null ? role : Comparators.max(everywhere, role), namespaces);
    }

    /** Adds a role in these namespaces only. */
    public User withRole(Role role, Collection<String> where) {
        Map<String, Role> more = new TreeMap<>(namespaces);
        where.forEach(namespace -> more.merge(namespace, role, Comparators::max));
        return new User(name, everywhere, more);
    }

    Optional<Role> roleIn(String namespace) {
        return Stream.concat(Stream.ofNullable(everywhere), Stream.ofNullable(namespaces.get(namespace)))
                .max(Role::compareTo);
    }
}
