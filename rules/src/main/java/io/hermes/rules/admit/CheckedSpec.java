package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.Specs;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a spec, and what has been found out about it so far. */
final class CheckedSpec {
    private final ResourceId id;
    private final Object spec;
    private @Nullable JsonNode tree;
    private int size = -1;
    private @Nullable List<Problem> ownProblems;
    private @Nullable Linked linked;

    /** What a route's references are found to be under these links. */
    record Linked(Links links, List<Problem> problems, List<Problem> unresolved) {}

    CheckedSpec(ResourceId id, Object spec) {
        this.id = id;
        this.spec = spec;
    }

    boolean isOf(Object other) {
        return spec.equals(other);
    }

    JsonNode tree() {
        JsonNode made = tree != null ? tree : Specs.tree(spec);
        // Routes are many, and nothing is checked against them.
        tree = id.kind().equals(ResourceId.ROUTE) ? null : made;
        return made;
    }

    /** In bytes of JSON. */
    int size() {
        if (size < 0) {
            size = tree().toString().getBytes(StandardCharsets.UTF_8).length;
        }
        return size;
    }

    List<Problem> ownProblems() {
        if (ownProblems == null) {
            ownProblems = SpecChecks.guarded(() -> SpecChecks.of(id, tree()));
        }
        return ownProblems;
    }

    Linked linked(Links links) {
        if (linked == null || !linked.links().equals(links)) {
            JsonNode route = tree();
            linked = new Linked(links, SpecChecks.guarded(() -> links.refusals(route)), links.dangling(route));
        }
        return linked;
    }
}
