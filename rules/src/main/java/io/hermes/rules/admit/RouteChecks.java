package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.event.Scope;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.Fields;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.match.FieldPath;
import io.hermes.rules.match.Names;
import io.hermes.rules.match.NotBefore;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.Regex;
import io.hermes.rules.template.Spelling;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The mistakes that a route can have on its own. */
final class RouteChecks {
    private static final Pattern STEP =
            Pattern.compile("(?<![\\w.'\"])steps(?:\\.\\??(\\w+)|\\[\\??['\"]([^'\"]*)['\"]])");

    private RouteChecks() {}

    static void run(Checks checks, JsonNode spec) {
        checks.texts(
                        Names::check,
                        "match.collectors.*",
                        "match.sources.*",
                        "match.eventTypes.*",
                        "cancelOn.collectors.*",
                        "cancelOn.eventTypes.*")
                .texts(FieldPath::compile, "match.*.*.field")
                .nodes("match.*.*", (field, condition) -> {
                    if (condition.path("op").asText().equals("regex")) {
                        checks.attempt(
                                field + ".value",
                                () -> Regex.compile(condition.path("value").asText()));
                    }
                })
                .texts(cel -> Expressions.seesOnlyTheEvent(Expressions.giving("a boolean", cel)), "match.expression")
                .texts(Expressions::eventTemplate, "ordering.key", "cancelOn.key", "cancelOn.otherKey");

        GatherChecks.run(checks, spec);
        boolean parallel = spec.path("actionOrder").asText().equals("Parallel");
        List<String> earlier = new ArrayList<>();
        Fields.forEach(spec, "actions.*", (field, action) -> {
            Checks inside = new Checks(action);
            action(inside, expression -> steps(expression, earlier, parallel));
            inside.problems()
                    .forEach(problem -> checks.problems()
                            .add(new Problem(field + problem.field().substring("spec".length()), problem.message())));
            earlier.add(action.path("name").asText());
        });
    }

    private static void action(Checks checks, Consumer<Expression> check) {
        checks.texts(when -> check.accept(condition(when)), "when")
                .texts(
                        template -> Template.compile(template).expressions().forEach(check),
                        "notBefore",
                        "body.text",
                        "body.json.**",
                        "params.*",
                        "fallback.params.*")
                .texts(NotBefore::check, "notBefore")
                .nodes(
                        "body.json.**",
                        (field, node) -> node.forEachEntry((name, value) -> Checks.require(
                                !name.contains("${"),
                                "the name " + name
                                        + " is not a template; build the object in CEL, as \"${{payload.name: 1}}\"")));
    }

    private static Expression condition(String when) {
        Expression expression = Expressions.giving("a boolean", when);
        Checks.require(
                !expression.names().contains(Scope.IDEMPOTENCY_KEY),
                "when is asked before a call has its idempotency_key; use event_id");
        return expression;
    }

    private static void steps(Expression expression, List<String> earlier, boolean parallel) {
        if (!expression.names().contains("steps")) {
            return;
        }
        if (parallel || earlier.isEmpty()) {
            throw new TemplateException(
                    expression.toString(),
                    parallel ? "steps needs actionOrder: Sequential" : "the first action has no steps before it");
        }
        for (Matcher step = STEP.matcher(expression.toString()); step.find(); ) {
            String name = step.group(1) != null ? step.group(1) : step.group(2);
            if (!earlier.contains(name)) {
                throw new TemplateException(
                        expression.toString(),
                        "no earlier action is named \"" + name + "\"; " + Spelling.suggest(name, earlier));
            }
        }
    }
}
