package io.hermes.runtime.jobs;

import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.NamespaceScope;
import java.util.LinkedHashMap;
import java.util.Map;

/** The {@code filter} column of a job or a selection. A namespace comes first in it, under a name that no filter can have. */
record StoredFilter(NamespaceScope scope, Map<String, String> fields) {
    private static final String NAMESPACE = "namespace";

    static StoredFilter parse(String json) {
        Map<String, String> fields = JobRows.texts(json);
        return new StoredFilter(new NamespaceScope(fields.remove(NAMESPACE)), fields);
    }

    /** A LIKE pattern for those that a scope sees. */
    static String pattern(NamespaceScope scope) {
        return scope.isAll() ? "%" : new StoredFilter(scope, Map.of()).json().replace('}', '%');
    }

    String json() {
        Map<String, String> all = new LinkedHashMap<>();
        if (scope.namespace() != null) {
            all.put(NAMESPACE, scope.namespace());
        }
        all.putAll(fields);
        return Json.text(all);
    }
}
