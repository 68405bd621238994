package io.hermes.cli.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Lists;
import io.hermes.cli.admin.AdminClient;
import io.hermes.cli.admin.Connection;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Output;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.match.Reading;
import io.hermes.rules.template.Spelling;
import io.hermes.rules.webhook.Reply;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hermes explain}. */
@Command(
        name = "explain",
        customSynopsis = {"hermes explain PATH... --data BODY [OPTIONS]", "  or:  hermes explain EVENT [OPTIONS]"},
        description = {
            "Shows each route clause by clause, with the values seen, and what each action would send.",
            "Exits with 1 if an event fires no route or an action would be dead."
        })
public final class ExplainCommand implements Callable<Integer> {
    private static final int ROUTES_SHOWN = 10;

    /** @param answer what the collector's respond or handshake tells the sender */
    private record Report(
            List<Explanation> events,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Reply answer) {}

    @Parameters(
            paramLabel = "PATH|EVENT",
            arity = "1..*",
            description = "Manifests to try a sample on, or a stored event's id or ref.")
    private List<String> subjects;

    @Mixin
    private SampleOptions sample;

    @Option(names = "--route", paramLabel = "NAME", description = "Show only this route.")
    private @Nullable String route;

    @Option(names = "--all", description = "Show every route, not only the ten that came nearest.")
    private boolean all;

    @Mixin
    private Connection connection;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        int limit = all || route != null ? Integer.MAX_VALUE : ROUTES_SHOWN;
        Report whole = sample.isGiven() ? offline(limit) : new Report(List.of(stored(limit)), null);
        Reply answer = whole.answer();
        List<Explanation> shown = whole.events().stream().map(this::narrowed).toList();
        if (output.isJson()) {
            output.json(new Report(shown, answer));
        } else {
            new ExplanationText(output, route == null).print(shown);
            if (answer != null) {
                output.line(("The sender is answered " + answer.status() + " " + answer.body()).strip());
            }
        }
        return shown.stream().allMatch(ExplainCommand::isDelivered) ? 0 : 1;
    }

    private Report offline(int limit) {
        if (subjects.contains("-") && sample.readsStandardInput()) {
            throw CommandException.wrongCall("standard input can hold the manifests or the body, not both");
        }
        Manifests manifests = ManifestPaths.load(Lists.transform(subjects, Path::of));
        Rules rules = Rules.of(
                ManifestPaths.valid(output, manifests, connection.runtime().orElse(null)));
        try {
            Sample request = sample.sample();
            Instant now = Instant.now();
            List<Reading> readings = request.read(rules, now);
            List<Explanation> events = readings.stream()
                    .map(reading -> Explainer.explain(
                                    rules, reading, Redaction.of(rules, reading.event()), sample.outputs())
                            .limitedTo(limit))
                    .toList();
            boolean hides = readings.stream()
                    .anyMatch(reading -> Redaction.of(rules, reading.event()).hidesAnything());
            return new Report(
                    events,
                    request.answer(rules, now, sample.outputs())
                            .map(reply -> hides ? new Reply(reply.status(), Map.of(), Redaction.HIDDEN) : reply)
                            .orElse(null));
        } catch (IllegalArgumentException e) {
            throw CommandException.wrongCall(String.valueOf(e.getMessage()));
        }
    }

    private Explanation stored(int limit) {
        String event = subjects.get(0);
        if (subjects.size() > 1 || event.equals("-") || new File(event).exists()) {
            throw CommandException.wrongCall("give a sample to try on these manifests, as --data @event.json");
        }
        try (AdminClient client = connection.open()) {
            return AdminClient.read(client.post("/explain", Map.of("event", event, "limit", limit)), Explanation.class);
        }
    }

    private Explanation narrowed(Explanation explanation) {
        if (route == null || explanation.problem() != null) {
            return explanation;
        }
        List<String> names = Lists.transform(explanation.routes(), Explanation.RouteReport::name);
        if (!names.contains(route)) {
            throw CommandException.wrongCall("there is no route \"" + route + "\"; " + Spelling.suggest(route, names));
        }
        return new Explanation(
                explanation.event(), null, List.of(explanation.routes().get(names.indexOf(route))), names.size() - 1);
    }

    private static boolean isDelivered(Explanation explanation) {
        return !(explanation.fired().isEmpty() && explanation.cancelling().isEmpty())
                && explanation.routes().stream()
                        .flatMap(route -> route.actions().stream())
                        .noneMatch(action -> action.result() == Preview.Result.fails);
    }
}
