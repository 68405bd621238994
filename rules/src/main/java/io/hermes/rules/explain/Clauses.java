package io.hermes.rules.explain;

import com.google.common.base.Ascii;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Scope;
import io.hermes.rules.explain.Explanation.Clause;
import io.hermes.rules.match.Condition;
import io.hermes.rules.match.Criteria;
import io.hermes.rules.match.FieldPath;
import io.hermes.rules.match.Names;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges every part of a match on the real event, and quotes values from the event as people may see it. */
final class Clauses {
    private static final int MOST_VALUES = 5;
    private static final int LONGEST_VALUE = 120;

    private final Scope real;
    private final Scope shown;
    // Thousands of routes may look at one field.
    private final Map<FieldPath, String> seen = new HashMap<>();

    /** The clauses of a route, and why its expression failed if it did. */
    record Judged(List<Clause> clauses, @Nullable String failure) {}

    Clauses(Event real, Event shown) {
        this.real = Scope.of(real);
        this.shown = Scope.of(shown);
    }

    Judged of(Criteria criteria) {
        List<Clause> clauses = new ArrayList<>();
        names("collectors", criteria.collectors(), real.event().collector(), clauses);
        names("sources", criteria.sources(), real.event().source(), clauses);
        names("eventTypes", criteria.eventTypes(), real.event().type(), clauses);
        boolean anyHolds = criteria.anyOf().stream().anyMatch(condition -> condition.holds(real));
        conditions("allOf", criteria.allOf(), holds -> !holds, clauses);
        conditions("anyOf", criteria.anyOf(), holds -> !anyHolds, clauses);
        conditions("noneOf", criteria.noneOf(), holds -> holds, clauses);
        Expression expression = criteria.expression();
        if (expression == null) {
            return new Judged(clauses, null);
        }
        String test = expression.toString().replaceAll("\\s*\\n\\s*", " ");
        try {
            boolean holds = expression.test(real);
            clauses.add(new Clause("expression", test, holds, !holds, seen(expression)));
            return new Judged(clauses, null);
        } catch (TemplateException e) {
            boolean reached = clauses.stream().noneMatch(Clause::blocks);
            String failure = failure(expression::test);
            clauses.add(new Clause("expression", test, false, true, "fails: " + failure));
            return new Judged(clauses, reached ? failure : null);
        }
    }

    /** Why something that failed on the real event did so. The real cause could quote a hidden value. */
    String failure(Consumer<Scope> failed) {
        try {
            failed.accept(shown);
            return "the cause lies in a redacted field";
        } catch (TemplateException e) {
            return e.problem();
        }
    }

    private static void names(String part, Names names, String name, List<Clause> clauses) {
        boolean holds = names.contains(name);
        if (!names.patterns().isEmpty() || !holds) {
            String test = names.patterns().isEmpty()
                    ? "any of its own namespace"
                    : names.patterns().toString();
            clauses.add(new Clause(part, test, holds, !holds, quote(name)));
        }
    }

    private void conditions(String part, List<Condition> conditions, Predicate<Boolean> blocks, List<Clause> clauses) {
        for (int i = 0; i < conditions.size(); i++) {
            Condition condition = conditions.get(i);
            boolean holds = condition.holds(real);
            clauses.add(new Clause(
                    part + "[" + i + "]",
                    condition.toString(),
                    holds,
                    blocks.test(holds),
                    seen.computeIfAbsent(condition.field(), this::seen)));
        }
    }

    private String seen(FieldPath field) {
        List<@Nullable Object> values = field.values(shown);
        if (values.isEmpty()) {
            return field.anyMatch(real, value -> true) ? Redaction.HIDDEN : "missing: " + field.whyMissing(shown);
        }
        return values.stream().limit(MOST_VALUES).map(Clauses::quote).collect(Collectors.joining(", "))
                + (values.size() > MOST_VALUES ? " and " + (values.size() - MOST_VALUES) + " more" : "");
    }

    private String seen(Expression expression) {
        List<String> values = new ArrayList<>();
        for (Expression lookup : expression.lookups()) {
            try {
                values.add(lookup + " = " + quote(lookup.evaluate(shown)));
            } catch (TemplateException e) {
                values.add(lookup + (real.event().equals(shown.event()) ? " is missing" : " is missing or redacted"));
            }
        }
        return String.join(", ", values);
    }

    private static String quote(@Nullable Object value) {
        return Ascii.truncate(Json.text(value), LONGEST_VALUE, "...");
    }
}
