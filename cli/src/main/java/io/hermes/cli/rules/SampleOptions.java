package io.hermes.cli.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.cli.terminal.RequestOptions;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Response;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.explain.SupposedAnswer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A request to try the rules on, and what only a running Hermes would know about it. */
final class SampleOptions {
    @Mixin
    private RequestOptions request;

    @Option(
            names = {"-c", "--collector"},
            paramLabel = "NAME",
            description = "The collector that takes it, if there are several.")
    private @Nullable String collector;

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "The type that a provider, broker or emit action would give it.")
    private @Nullable String type;

    @Option(
            names = "--step",
            paramLabel = "ACTION=OUTPUT",
            description = "What an action of a chain gives, as JSON or text.")
    private Map<String, String> steps = new LinkedHashMap<>();

    @Option(
            names = "--status",
            paramLabel = "ACTION=STATUS",
            description = "The status with which an action's HTTP target answers.")
    private Map<String, Integer> statuses = new LinkedHashMap<>();

    boolean isGiven() {
        return request.isGiven() || collector != null || type != null || !steps.isEmpty() || !statuses.isEmpty();
    }

    boolean readsStandardInput() {
        return request.readsStandardInput();
    }

    Sample sample() {
        return new Sample(
                collector,
                request.headers(),
                request.query(),
                request.body(Integer.MAX_VALUE),
                type,
                request.method(),
                request.path());
    }

    Map<String, @Nullable Object> outputs() {
        Map<String, @Nullable Object> outputs = new HashMap<>();
        steps.forEach((action, output) ->
                outputs.put(action, Body.of(output.getBytes(UTF_8), Body.JSON).payload()));
        statuses.forEach((action, status) -> outputs.put(
                action,
                new SupposedAnswer(
                        new Response(status, Map.of()),
                        steps.getOrDefault(action, "").getBytes(UTF_8))));
        return outputs;
    }
}
