package io.hermes.runtime.execute.http;

import com.google.common.collect.Lists;
import com.google.common.net.PercentEscaper;
import io.hermes.crds.executor.HttpExecutor.CloudEventsMode;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.CallRecord;
import io.hermes.runtime.execute.CloudEventWriter;
import io.hermes.runtime.execute.Destinations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of one request, with the headers that describe it. */
record Content(String idempotencyKey, Map<String, String> headers, Body body) {
    // All of printable ASCII but space, " and %, as the HTTP binding of CloudEvents has it.
    private static final PercentEscaper ATTRIBUTE = new PercentEscaper("!#$&'()*+,-./:;<=>?@[\\]^_`{|}~", false);

    static Content of(Call call, @Nullable CloudEventsMode mode) {
        if (mode != CloudEventsMode.Binary) {
            return new Content(
                    call.idempotencyKey(),
                    call.headers(),
                    mode == null ? call.body() : CloudEventWriter.structured(call));
        }
        Map<String, String> headers = new HashMap<>(call.headers());
        CloudEventWriter.attributes(call).forEach((name, value) -> headers.put("ce-" + name, ATTRIBUTE.escape(value)));
        return new Content(call.idempotencyKey(), headers, call.body());
    }

    /** A JSON array whose items each have their key. */
    static Content ofBatch(List<Call> calls, @Nullable CloudEventsMode mode) {
        String key = Destinations.idempotencyKey(calls);
        int hops =
                calls.stream().mapToInt(call -> call.event().hops() + 1).max().orElseThrow();
        Body body = mode == null
                ? Body.json(Lists.transform(calls, CallRecord::of))
                : Body.of(Json.write(Lists.transform(calls, CloudEventWriter::fields)), CloudEventWriter.BATCH);
        return new Content(key, Map.of("Idempotency-Key", key, "Hermes-Hops", Integer.toString(hops)), body);
    }
}
