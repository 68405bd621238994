package io.hermes.cli.rules;

import com.google.common.base.Ascii;
import io.hermes.cli.terminal.Output;
import io.hermes.cli.terminal.Plural;
import io.hermes.cli.terminal.Table;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.explain.Explanation.Clause;
import io.hermes.rules.explain.Explanation.RouteReport;
import io.hermes.rules.explain.Preview;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An explanation for a terminal. */
final class ExplanationText {
    private static final int LONGEST_BODY = 2000;

    private final Output output;
    private final boolean withTotals;

    ExplanationText(Output output, boolean withTotals) {
        this.output = output;
        this.withTotals = withTotals;
    }

    void print(List<Explanation> explanations) {
        if (explanations.isEmpty()) {
            output.line(
                    "The request stores no event: it is a handshake, an empty batch, or a change for which the collector's when is false.");
        }
        for (int i = 0; i < explanations.size(); i++) {
            if (i > 0) {
                output.line("");
            }
            event(explanations.get(i));
        }
    }

    private void event(Explanation explanation) {
        Explanation.Subject event = explanation.event();
        output.line("Event " + event.id() + " of type " + event.type() + ", from " + event.collector()
                + (event.source().equals(event.collector()) ? "" : ", source " + event.source())
                + (event.key().isEmpty() ? "" : ", key " + event.key())
                + (event.priority() == 0 ? "" : ", priority " + event.priority()));
        if (explanation.problem() != null) {
            output.line("It is undecodable, so no route sees it: " + explanation.problem());
            return;
        }
        explanation.routes().forEach(this::route);
        if (!withTotals) {
            return;
        }
        output.line("");
        int fired = explanation.fired().size();
        output.line((fired == 0 ? "No route fires." : Plural.of(fired, "route") + (fired == 1 ? " fires." : " fire."))
                + (explanation.cancelling().isEmpty()
                        ? ""
                        : " The event cancels in "
                                + Plural.of(explanation.cancelling().size(), "route") + ".")
                + (explanation.omitted() == 0
                        ? ""
                        : " Not shown: " + Plural.of(explanation.omitted(), "route") + "; see --all and --route."));
    }

    private void route(RouteReport route) {
        output.line("");
        output.line("Route " + route.name()
                + switch (route.result()) {
                    case fires -> " fires" + (route.reason().isEmpty() ? "" : ", but " + route.reason());
                    case cancels -> " does not fire, but the event cancels in it";
                    case outranked -> " matches, but " + route.reason();
                    case failed -> " does not match, because its expression fails";
                    case unmatched -> " does not match";
                });
        Table clauses = new Table();
        route.clauses().forEach(clause -> clauses.row(mark(clause), clause.part(), clause.test(), clause.seen()));
        clauses.print(output.out(), "  ");
        if (!route.orderingKey().isEmpty()) {
            output.line("  In order of the key " + route.orderingKey());
        }
        route.overTime().forEach(sentence -> output.line("  " + sentence));
        route.actions().forEach(action -> action(action, route.brokerKeys().get(action.name())));
    }

    // A condition of anyOf that is false, while another is true, neither helps nor hinders.
    private static String mark(Clause clause) {
        if (clause.blocks()) {
            return "NO";
        }
        return clause.holds() || clause.part().startsWith("noneOf") ? "ok" : "-";
    }

    private void action(Preview action, @Nullable String orderedBy) {
        String executor = action.executor() + (action.kind().isEmpty() ? "" : " (" + action.kind() + ")");
        output.line("  Action " + action.name()
                + switch (action.result()) {
                    case sends -> " sends to " + executor;
                    case skipped -> " is skipped";
                    case fails -> " would be dead";
                    case blocked -> " does not run";
                    case depends -> " may send to " + executor;
                }
                + (action.reason().isEmpty() ? "" : ": " + action.reason()));
        if (orderedBy != null) {
            output.line("    (in order of the key " + orderedBy + ", which a dead letter does not block)");
        }
        if (action.url() != null) {
            output.line("    " + action.method() + " " + action.url());
            action.headers().forEach((name, value) -> output.line("    " + name + ": " + value));
        } else {
            action.params().forEach((name, value) -> output.line("    " + name + ": " + value));
        }
        if (action.unchanged()) {
            output.line("    (the event's own body)");
        } else if (action.body() != null) {
            Ascii.truncate(action.body(), LONGEST_BODY, "... (-o json shows all)")
                    .lines()
                    .forEach(text -> output.line("    " + text));
        }
    }
}
