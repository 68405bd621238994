package io.hermes.rules.admit;

import io.hermes.rules.event.Scope;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;

/** Checks expressions for the place where they stand. */
final class Expressions {
    private Expressions() {}

    /** Compiles a bare expression that must give the named kind of value. */
    static Expression giving(String kind, String source) {
        Checks.require(!source.strip().startsWith("${"), "this is CEL, not a template; remove the ${ and }");
        Expression expression = Expression.compile(source);
        expression.kind().filter(found -> !found.equals(kind)).ifPresent(found -> {
            throw new TemplateException(expression.toString(), "gives " + found + ", and " + kind + " is needed");
        });
        return expression;
    }

    /** Checks a template that is rendered before any action has run. */
    static void eventTemplate(String source) {
        Template.compile(source).expressions().forEach(Expressions::seesOnlyTheEvent);
    }

    static void seesOnlyTheEvent(Expression expression) {
        for (String name : expression.names()) {
            if (!Scope.EVENT_NAMES.contains(name)) {
                throw new TemplateException(
                        expression.toString(), "\"" + name + "\" exists only in actions and executors");
            }
        }
    }
}
