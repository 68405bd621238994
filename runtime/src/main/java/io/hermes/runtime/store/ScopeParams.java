package io.hermes.runtime.store;

import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.store.sql.Params;

/** Lets a statement keep to a scope, with {@code name LIKE :owned AND name NOT LIKE :foreign}. */
public final class ScopeParams {
    private ScopeParams() {}

    /** A namespace's name holds no wildcard, and no stored name is a lone slash. */
    public static Params add(Params params, NamespaceScope scope) {
        String namespace = scope.namespace();
        return params.and("owned", namespace == null || namespace.isEmpty() ? "%" : namespace + "/%")
                .and("foreign", "".equals(namespace) ? "%/%" : "/");
    }
}
