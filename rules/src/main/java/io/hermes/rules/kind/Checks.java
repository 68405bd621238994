package io.hermes.rules.kind;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Gathers the problems of one spec. A check refuses a value by throwing what its compiler throws. */
public final class Checks {
    private final String root;
    private final JsonNode spec;
    private final List<Problem> problems;

    public Checks(JsonNode spec) {
        this("spec", spec, new ArrayList<>());
    }

    private Checks(String root, JsonNode spec, List<Problem> problems) {
        this.root = root;
        this.spec = spec;
        this.problems = problems;
    }

    /** Checks of a part of a spec, which is at this field. */
    public static Checks at(String field, JsonNode part) {
        return new Checks(field, part, new ArrayList<>());
    }

    /** Checks the node that the patterns start at. */
    public Checks whole(BiConsumer<String, JsonNode> check) {
        attempt(root, () -> check.accept(root, spec));
        return this;
    }

    /** Checks whose patterns start at one field of this spec, and whose problems join these. */
    public Checks inside(String field) {
        return new Checks(root + "." + field, spec.path(field), problems);
    }

    public List<Problem> problems() {
        return problems;
    }

    /** Checks every node that a {@link Fields} pattern finds. */
    public Checks nodes(String pattern, BiConsumer<String, JsonNode> check) {
        Fields.forEach(root, spec, pattern, (field, node) -> attempt(field, () -> check.accept(field, node)));
        return this;
    }

    /** Checks every string that the patterns find. */
    public Checks texts(Consumer<String> check, String... patterns) {
        for (String pattern : patterns) {
            nodes(pattern, (field, node) -> {
                if (node.isTextual()) {
                    check.accept(node.textValue());
                }
            });
        }
        return this;
    }

    public void attempt(String field, Runnable check) {
        try {
            check.run();
        } catch (IllegalArgumentException | TemplateException e) {
            problems.add(new Problem(field, String.valueOf(e.getMessage())));
        }
    }

    public static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
