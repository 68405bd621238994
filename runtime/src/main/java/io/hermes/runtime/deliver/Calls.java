package io.hermes.runtime.deliver;

import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Step;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.template.PercentEncoding;
import io.hermes.runtime.execute.AnswerRoom;
import io.hermes.runtime.execute.Call;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds what an executor is given. */
final class Calls {
    private static final List<String> TRACE_HEADERS = List.of("traceparent", "tracestate");
    private static final Pattern PRINTABLE = Pattern.compile("[ -~]{1,512}");

    private Calls() {}

    /** The event with today's hidden paths too, for whatever logs it or makes other events from it. */
    static Event underRedaction(Event event, Snapshot rules) {
        return event.redacting(Redaction.paths(rules.rules(), event));
    }

    static Call of(
            UUID ref,
            Event event,
            PlannedCall planned,
            UnaryOperator<Map<String, String>> traced,
            AnswerRoom room,
            Reads reads,
            UnaryOperator<String> withoutCredentials,
            Call.@Nullable Turn turn) {
        Step step = planned.step();

        String key = planned.idempotencyKey();
        int attempt = planned.attempt();
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Idempotency-Key", key);
        headers.put("Hermes-Event-Id", PercentEncoding.HEADER.encode(event.id()));
        headers.put("Hermes-Event-Type", PercentEncoding.HEADER.encode(event.type()));
        headers.put("Hermes-Attempt", Integer.toString(attempt));
        headers.put("Hermes-Hops", Integer.toString(event.hops() + 1));
        for (String name : TRACE_HEADERS) {
            String value = event.headers().get(name);
            if (value != null && PRINTABLE.matcher(value).matches()) {
                headers.put(name, value);
            }
        }
        return new Call(
                ref,
                event,
                planned.scope(),
                step.route().name(),
                step.action().name(),
                attempt,
                key,
                step.timeout(),
                planned.body(),
                step.action().text(),
                step.action().params(step.task().fallback()),
                traced.apply(headers),
                room,
                step.action().json(),
                reads,
                withoutCredentials,
                turn);
    }
}
