package io.hermes.rules.match;

import com.google.common.collect.Lists;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.Option;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.JsonMask;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSONPath into the event. Paths of names, indexes and wildcards are walked directly, without allocating. */
public final class FieldPath {
    private static final Pattern STEP = Pattern.compile("\\['([^']*)']|\\[(-?\\d{1,9})]|\\[\\*]");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");
    private static final Object ANY = new Object();

    private static final class Library {
        static final Configuration LENIENT = Configuration.builder()
                .options(Option.ALWAYS_RETURN_LIST, Option.SUPPRESS_EXCEPTIONS)
                .build();
    }

    private final JsonPath path;
    private final String normalized;
    private final boolean single;
    // Names, indexes and ANY; or null for slices, unions and deep scans, which are left to the library.
    private final @Nullable List<Object> steps;

    private FieldPath(JsonPath path) {
        this.path = path;
        this.normalized = path.getPath();
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(normalized);
        int at = 1;
        for (; step.region(at, normalized.length()).lookingAt(); at = step.end()) {
            steps.add(
                    step.group(1) != null
                            ? step.group(1)
                            : step.group(2) != null ? Integer.valueOf(step.group(2)) : ANY);
        }
        checkStart(steps);
        this.steps = at == normalized.length() ? List.copyOf(steps) : null;
        this.single = this.steps != null && !steps.contains(ANY);
    }

    /** Compiles a path, or throws an IllegalArgumentException that says what would work. */
    public static FieldPath compile(String source) {
        String bare = QUOTED.matcher(source).replaceAll("''");
        if (bare.contains("${")) {
            throw new IllegalArgumentException("this is a JSONPath, not a template; write it as $.payload.name");
        }
        if (bare.contains("?") || bare.contains("(")) {
            throw new IllegalArgumentException("a path cannot hold a filter or function; use [*], or CEL in"
                    + " match.expression, as in payload.items.exists(i, i.price > 10)");
        }
        // The library drops what it cannot read at the end of a path.
        if (!bare.strip().matches("[^\\[\\]]*+(\\[[^\\[\\]]++]([.][^\\[\\]]*+)?+)*+")) {
            throw new IllegalArgumentException("not a valid JSONPath; write it as $.payload.items[0].name");
        }
        try {
            return new FieldPath(JsonPath.compile(source));
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("not a valid JSONPath: " + e.getMessage(), e);
        }
    }

    private static void checkStart(List<Object> steps) {
        if (steps.isEmpty() || !(steps.get(0) instanceof String name)) {
            throw new IllegalArgumentException(
                    "a path starts with a part of the event, such as $.payload or $.headers");
        }
        if (!Scope.EVENT_NAMES.contains(name)) {
            String meant = Spelling.nearest(name, Scope.EVENT_NAMES).orElse("payload." + name);
            throw new IllegalArgumentException("an event has no \"" + name + "\"; did you mean $." + meant + "?");
        }
        if (name.equals("headers")
                && steps.size() > 1
                && steps.get(1) instanceof String header
                && !header.equals(header.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException(
                    "header names are in lower case; write " + header.toLowerCase(Locale.ROOT));
        }
    }

    /** Whether the path leads to at most one value. */
    public boolean isSingle() {
        return single;
    }

    /** Whether any value at this path passes the test. A missing field has no value. */
    public boolean anyMatch(Scope scope, Predicate<@Nullable Object> test) {
        if (steps != null) {
            return walk(scope.get((String) steps.get(0)), steps, 1, test, scope.budget());
        }
        List<?> found = path.read(scope.budget().metered(scope.document()), Library.LENIENT);
        return found != null && found.stream().anyMatch(test);
    }

    /** Every value at this path. */
    public List<@Nullable Object> values(Scope scope) {
        List<@Nullable Object> values = new ArrayList<>();
        anyMatch(scope, value -> !values.add(value));
        return values;
    }

    /** Says where the path leaves the event, given that it has no value there. */
    public String whyMissing(Scope scope) {
        Object value = scope.document();
        StringBuilder reached = new StringBuilder("$");
        for (Object step : Objects.requireNonNullElse(steps, List.of())) {
            if (!(step instanceof String name)) {
                break;
            }
            if (!(value instanceof Map<?, ?> fields)) {
                return reached + " is " + Expression.kindOf(value) + ", not an object"
                        + ("$.payload".contentEquals(reached) ? BodyFormat.remedyFor(value) : "");
            }
            if (!fields.containsKey(name)) {
                return reached + " has no \"" + name + "\""
                        + Spelling.nearest(name, Lists.transform(List.copyOf(fields.keySet()), String::valueOf))
                                .map(near -> ", but has \"" + near + "\"")
                                .orElse("");
            }
            value = fields.get(name);
            reached.append('.').append(name);
        }
        return "nothing is at this path";
    }

    /** The same last field at any depth of the envelope, if this path leads into the payload. */
    public Optional<FieldPath> withinEnvelope() {
        if (!normalized.startsWith("$['payload']")) {
            return Optional.empty();
        }
        int last = normalized.lastIndexOf("['");
        return Optional.of(compile(last == 1 ? "$.envelope" : "$.envelope.." + normalized.substring(last)));
    }

    /** The last name in the path that could be an XML element's or attribute's, or the several that stand there. */
    public List<String> lastNames() {
        String named = normalized.replace("['#text']", "");
        return QUOTED.matcher(named.substring(named.lastIndexOf("['")))
                .results()
                .map(name -> name.group().substring(1, name.group().length() - 1))
                .toList();
    }

    /** The way from the payload to its values, if this path goes there by names, wildcards and indexes from the start. */
    public Optional<JsonMask.Path> withinPayload() {
        if (steps == null
                || steps.size() < 2
                || !steps.get(0).equals("payload")
                || steps.stream().anyMatch(step -> step instanceof Integer index && index < 0)) {
            return Optional.empty();
        }
        return Optional.of(new JsonMask.Path(steps.stream()
                .skip(1)
                .<Predicate<Object>>map(step -> step == ANY ? any -> true : step::equals)
                .toList()));
    }

    /** Replaces every value at this path in a document made of mutable maps and lists. */
    public void replace(Map<String, @Nullable Object> document, Object replacement) {
        path.set(document, replacement, Library.LENIENT);
    }

    private static boolean walk(
            @Nullable Object value, List<Object> steps, int at, Predicate<@Nullable Object> test, Budget budget) {
        budget.spend(1);
        if (at == steps.size()) {
            return test.test(value);
        }
        Object step = steps.get(at);
        if (step instanceof String name && value instanceof Map<?, ?> fields) {
            Object field = fields.get(name);
            return (field != null || fields.containsKey(name)) && walk(field, steps, at + 1, test, budget);
        }
        if (step instanceof Integer index && value instanceof List<?> elements) {
            int position = index < 0 ? elements.size() + index : index;
            return position >= 0
                    && position < elements.size()
                    && walk(elements.get(position), steps, at + 1, test, budget);
        }
        if (step == ANY && (value instanceof Map<?, ?> fields ? fields.values() : value) instanceof Collection<?> all) {
            for (Object element : all) {
                if (walk(element, steps, at + 1, test, budget)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldPath that && normalized.equals(that.normalized);
    }

    @Override
    public int hashCode() {
        return normalized.hashCode();
    }

    /** The path in bracket notation. */
    @Override
    public String toString() {
        return normalized;
    }
}
