package io.hermes.runtime.observe;

import io.hermes.rules.event.Event;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** OpenTelemetry spans, joined through the headers of messages and calls. Loaded only when traces are asked for. */
final class Tracing implements AutoCloseable {
    private static final AttributeKey<String> SERVICE = AttributeKey.stringKey("service.name");
    private static final Map<String, String> DEFAULTS = Map.of(
            "otel.exporter.otlp.protocol", "http/protobuf",
            "otel.metrics.exporter", "none",
            "otel.logs.exporter", "none");

    private static final TextMapGetter<Map<String, String>> HEADERS = new TextMapGetter<>() {
        @Override
        public Iterable<String> keys(Map<String, String> headers) {
            return headers.keySet();
        }

        @Override
        public @Nullable String get(@Nullable Map<String, String> headers, String name) {
            return headers == null ? null : headers.get(name.toLowerCase(Locale.ROOT));
        }
    };

    private final OpenTelemetrySdk sdk = AutoConfiguredOpenTelemetrySdk.builder()
            .addPropertiesSupplier(() -> DEFAULTS)
            .addResourceCustomizer((resource, config) -> "unknown_service:java".equals(resource.getAttribute(SERVICE))
                    ? resource.toBuilder().put(SERVICE, "hermes").build()
                    : resource)
            .disableShutdownHook()
            .build()
            .getOpenTelemetrySdk();
    // W3C's come last, and so win: they are how a stored event names its span, whatever OTEL_PROPAGATORS is by then.
    private final TextMapPropagator propagator = TextMapPropagator.composite(
            sdk.getPropagators().getTextMapPropagator(), W3CTraceContextPropagator.getInstance());
    private final Tracer tracer = sdk.getTracer("io.hermes");

    Span receive(String collector, Map<String, String> headers) {
        return childOf(headers, "receive " + collector, SpanKind.CONSUMER)
                .setAttribute("hermes.collector", collector)
                .startSpan();
    }

    Span deliver(String executor, Event event) {
        return childOf(event.headers(), "deliver " + executor, SpanKind.CLIENT)
                .setAttribute("hermes.executor", executor)
                .setAttribute("hermes.event.id", event.id())
                .setAttribute("hermes.event.type", event.type())
                .startSpan();
    }

    /** These headers, naming the span as the parent of whatever follows. */
    Map<String, String> carrying(Span span, Map<String, String> headers) {
        Map<String, String> carried = new LinkedHashMap<>(headers);
        propagator.inject(
                Context.root().with(span),
                carried,
                (map, name, value) -> Objects.requireNonNull(map).put(name.toLowerCase(Locale.ROOT), value));
        return carried;
    }

    private SpanBuilder childOf(Map<String, String> headers, String name, SpanKind kind) {
        return tracer.spanBuilder(name)
                .setSpanKind(kind)
                .setParent(propagator.extract(Context.root(), headers, HEADERS));
    }

    /** Sends the spans that are still waiting. */
    @Override
    public void close() {
        sdk.close();
    }
}
