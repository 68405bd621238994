package io.hermes.runtime.deliver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.escape.Escaper;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.store.Lease;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** Builds what an executor is given. */
final class Calls {
    // Leaves printable ASCII but for the percent sign, so that an id stays text in any header.
    private static final Escaper HEADER = new PercentEscaper("!\"#$&'()*+,-./:;<=>?@[\\]^_`{|}~", false);
    private static final List<String> TRACE_HEADERS = List.of("traceparent", "tracestate");
    private static final Pattern PRINTABLE = Pattern.compile("[ -~]{1,512}");

    private Calls() {}

    static Call of(Step step, Lease lease, Scope scope) {
        Delivery delivery = lease.delivery();
        Event event = lease.event();
        String key = idempotencyKey(delivery);
        int attempt = delivery.tries().attempts() + 1;
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Idempotency-Key", key);
        headers.put("Hermes-Event-Id", HEADER.escape(event.id()));
        headers.put("Hermes-Event-Type", HEADER.escape(event.type()));
        headers.put("Hermes-Attempt", Integer.toString(attempt));
        headers.put("Hermes-Hops", Integer.toString(event.hops() + 1));
        for (String name : TRACE_HEADERS) {
            String value = event.headers().get(name);
            if (value != null && PRINTABLE.matcher(value).matches()) {
                headers.put(name, value);
            }
        }
        return new Call(
                delivery.event(),
                event,
                scope,
                step.route().name(),
                step.action().name(),
                attempt,
                key,
                step.timeout(),
                step.action().body(scope),
                step.action().text(),
                step.action().params(step.task().fallback()),
                headers);
    }

    /** Shaped as a UUID, which some targets insist on. A fallback has its own, since it may be the same service. */
    static String idempotencyKey(Delivery delivery) {
        Task task = delivery.task();
        ByteBuffer hash = ByteBuffer.wrap(Hashing.sha256()
                .hashString(
                        delivery.event() + "/" + task.route() + "/" + task.action() + "/"
                                + delivery.tries().replay() + (task.fallback() ? "/fallback" : ""),
                        UTF_8)
                .asBytes());
        return new UUID((hash.getLong() & ~0xf000L) | 0x4000L, (hash.getLong() >>> 2) | Long.MIN_VALUE).toString();
    }
}
