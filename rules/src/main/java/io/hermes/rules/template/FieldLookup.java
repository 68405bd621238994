package io.hermes.rules.template;

import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.event.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression that only looks up a field, as {@code payload.items[0].id} or {@code headers["x-tenant"]}. */
final class FieldLookup implements Expression {
    private static final Pattern NAME = Pattern.compile("[a-z_]+");
    private static final Pattern STEP =
            Pattern.compile("\\.([A-Za-z_]\\w*)|\\['([^'\\\\\\n]*)']|\\[\"([^\"\\\\\\n]*)\"]|\\[(\\d{1,9})]");
    private static final Set<String> STRUCTURED = Set.of("payload", "envelope", "headers", "query", "steps", "events");

    /** A field's name or an element's index, and where it starts in the source. */
    private record Step(Object key, int start) {}

    private final String source;
    private final String name;
    private final List<Step> steps;

    private FieldLookup(String source, String name, List<Step> steps) {
        this.source = source;
        this.name = name;
        this.steps = steps;
    }

    /** Gives null for any other expression. */
    static @Nullable FieldLookup parse(String source) {
        Matcher name = NAME.matcher(source);
        if (!name.lookingAt() || !NAMES.contains(name.group())) {
            return null;
        }
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(source);
        for (int at = name.end(); at < source.length(); at = step.end()) {
            if (!STRUCTURED.contains(name.group())
                    || !step.region(at, source.length()).lookingAt()) {
                return null;
            }
            for (int group = 1; group <= 4; group++) {
                String key = step.group(group);
                if (key != null) {
                    steps.add(new Step(group == 4 ? Integer.valueOf(key) : key, at));
                }
            }
        }
        return new FieldLookup(source, name.group(), List.copyOf(steps));
    }

    @Override
    public @Nullable Object evaluate(Scope scope) {
        Object value = scope.get(name);
        for (Step step : steps) {
            value = select(value, step);
        }
        return value;
    }

    private @Nullable Object select(@Nullable Object from, Step step) {
        if (from instanceof Map<?, ?> fields && step.key() instanceof String field) {
            Object value = fields.get(field);
            if (value == null && !fields.containsKey(field)) {
                throw failure(step, "has no field \"" + field + "\"");
            }
            return value;
        }
        if (from instanceof List<?> elements && step.key() instanceof Integer index) {
            if (index >= elements.size()) {
                throw failure(step, "has " + elements.size() + (elements.size() == 1 ? " element" : " elements"));
            }
            return elements.get(index);
        }
        throw failure(
                step,
                "is " + Expression.kindOf(from) + (step.key() instanceof String ? ", not an object" : ", not a list")
                        + (name.equals("payload") && step.equals(steps.get(0)) ? BodyFormat.remedyFor(from) : ""));
    }

    private TemplateException failure(Step step, String what) {
        return new TemplateException(source, source.substring(0, step.start()) + " " + what);
    }

    @Override
    public Set<String> names() {
        return Set.of(name);
    }

    @Override
    public List<Expression> lookups() {
        return List.of(this);
    }

    @Override
    public List<Object> path() {
        return Stream.concat(Stream.of(name), steps.stream().map(Step::key)).toList();
    }

    @Override
    public Optional<String> kind() {
        return switch (name) {
            case "payload", "envelope", "steps", "events" -> Optional.empty();
            case "headers", "query" -> Optional.of(steps.isEmpty() ? "an object" : "a string");
            case "priority" -> Optional.of("a number");
            default -> Optional.of("a string");
        };
    }

    @Override
    public String toString() {
        return source;
    }
}
