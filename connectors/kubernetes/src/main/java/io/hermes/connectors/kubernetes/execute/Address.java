package io.hermes.connectors.kubernetes.execute;

import com.google.common.base.Splitter;
import io.hermes.connectors.kubernetes.ApiResource;
import io.hermes.rules.engine.Run;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where an object is.
 *
 * @param namespace of no meaning for a kind that has none
 */
record Address(String apiVersion, String kind, String namespace, String name) {
    static Address of(Run.Target target) {
        List<String> parts = Splitter.on(' ').splitToList(target.address());
        return new Address(parts.get(0), target.kind(), parts.get(1), target.name());
    }

    Run.Target target() {
        return new Run.Target(kind, name, apiVersion + " " + namespace);
    }

    /** Names all the objects of its kind in its namespace. */
    String collection() {
        return apiVersion + " " + kind + " " + namespace;
    }

    String path(ApiResource resource) {
        return resource.path(namespace) + "/" + name;
    }

    /** Stands for an object that is gone. */
    Map<String, Object> outline() {
        return Map.of("kind", kind, "metadata", Map.of("name", name, "namespace", namespace));
    }

    Optional<KnownKind> known() {
        return KnownKind.of(apiVersion, kind);
    }

    @Override
    public String toString() {
        return "the " + kind + " " + name;
    }
}
