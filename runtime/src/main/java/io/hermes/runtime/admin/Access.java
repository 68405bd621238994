package io.hermes.runtime.admin;

import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.manifest.Namespaces;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one request may see and do.
 *
 * @param namespace the one that it is confined to, by the name that Kubernetes gives it
 */
record Access(User user, Role role, @Nullable String namespace, NamespaceScope scope) {
    /** Chooses among a user's namespaces. */
    static final String HEADER = "Hermes-Namespace";

    private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

    /**
     * The answer to /whoami.
     *
     * @param everywhere whether the user has a role in the whole runtime
     * @param namespaces those that they can choose
     */
    record Whoami(String name, Role role, @Nullable String namespace, boolean everywhere, List<String> namespaces) {}

    /** Without a choice, a user gets the whole runtime if they have a role there, and else the first of their namespaces. */
    static Access of(User user, @Nullable String chosen, Namespaces served) {
        if (chosen == null && user.everywhere() != null) {
            return new Access(user, user.everywhere(), null, NamespaceScope.ALL);
        }
        String namespace = Optional.ofNullable(chosen)
                .or(() -> user.namespaces().keySet().stream().sorted().findFirst())
                .orElseThrow(() -> new Problem(403, "\"" + user.name() + "\" has no role in this runtime"));
        if (!NAME.matcher(namespace).matches()) {
            throw new Problem(400, "\"" + namespace + "\" is not the name of a namespace");
        }
        Role role = user.roleIn(namespace)
                .orElseThrow(() -> new Problem(
                        403,
                        "\"%s\" has no role in the namespace %s, only in %s"
                                .formatted(
                                        user.name(),
                                        namespace,
                                        user.namespaces().keySet())));
        return new Access(user, role, namespace, new NamespaceScope(namespace.equals(served.own()) ? "" : namespace));
    }

    void require(Role needed) {
        if (role.compareTo(needed) < 0) {
            throw new Problem(403, "the token \"" + user.name() + "\" is a Viewer's; this needs an Operator token");
        }
    }

    Whoami whoami(Namespaces served) {
        boolean everywhere = user.everywhere() != null;
        Stream<String> all = everywhere && served.shared()
                ? Stream.concat(Stream.of(served.own()), served.attached().stream())
                : Stream.empty();
        return new Whoami(
                user.name(),
                role,
                namespace,
                everywhere,
                Stream.concat(all, user.namespaces().keySet().stream())
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .sorted()
                        .toList());
    }
}
