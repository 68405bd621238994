package io.hermes.runtime.observe;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.SafeText;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.trace.StatusCode;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** The metrics, log lines and traces of the event path. */
public final class Telemetry implements AutoCloseable {
    /** The reason of a call that Hermes stopped for its own sake, which says nothing of the target. */
    public static final String INTERRUPTED = "Interrupted";

    private static final Logger LOG = LoggerFactory.getLogger(Telemetry.class);
    private static final Logger ATTEMPTS = LoggerFactory.getLogger("io.hermes.attempts");

    /** One attempt that has begun. */
    public final class Span {
        private final String executor;
        private final Event event;
        private final io.opentelemetry.api.trace.@Nullable Span traced;

        private Span(String executor, Event event) {
            this.executor = executor;
            this.event = event;
            this.traced = tracing == null ? null : tracing.deliver(executor, event);
        }

        /** With tracing on, a call's headers name this attempt as their parent; else they pass on the sender's. */
        public Map<String, String> carriedBy(Map<String, String> headers) {
            return traced == null || tracing == null ? headers : tracing.carrying(traced, headers);
        }

        public void end(Change change) {
            end(change, false);
        }

        /** Ends with a run that the target has shown. If that failed or took too long, the target still works. */
        public void endWithRun(Change change) {
            end(change, true);
        }

        private void end(Change change, boolean targetWorks) {
            Attempt attempt = change.attempt();
            if (targetWorks || (attempt == null && change.after().stream().anyMatch(Delivery::awaitsRun))) {
                outcomes.worked(executor);
            }
            if (attempt == null) { // It goes on as a run, and is counted when that ends.
                if (traced != null) {
                    traced.end();
                }
                return;
            }
            Meters.OfExecutor own = meters.executor(executor);
            own.count(attempt.outcome());
            if (attempt.outcome() == Attempt.Outcome.SUCCEEDED) {
                long doneAt = attempt.startedAt() + attempt.durationMillis();
                outcomes.succeeded(executor, doneAt);
                own.delivery.record(
                        Math.max(0, doneAt - change.before().origin().at()), TimeUnit.MILLISECONDS);
                if (own.sampleSuccess()) {
                    log(ATTEMPTS.atInfo(), change.before(), attempt, "delivered");
                }
            } else if (ATTEMPTS.isWarnEnabled()) {
                // A target's error can echo the event.
                String message = event.redact().isEmpty()
                        ? attempt.message()
                        : SafeText.ofAttempt(attempt.reason(), true, attempt.message());
                log(ATTEMPTS.atWarn(), change.before(), attempt, attempt.reason() + ": " + message);
            }
            if (attempt.outcome() != Attempt.Outcome.SUCCEEDED
                    && !targetWorks
                    && !attempt.reason().equals(INTERRUPTED)) {
                outcomes.failed(executor, SafeText.ofFailure(attempt.reason(), attempt.message()));
            }
            if (traced != null) {
                traced.setAttribute("hermes.route", change.before().task().route())
                        .setAttribute("hermes.action", change.before().task().action())
                        .setAttribute("hermes.attempt", attempt.number())
                        .setAttribute("hermes.outcome", attempt.outcome().stored())
                        .setStatus(
                                attempt.outcome() == Attempt.Outcome.SUCCEEDED ? StatusCode.UNSET : StatusCode.ERROR,
                                attempt.reason())
                        .end();
            }
        }

        private void log(LoggingEventBuilder line, Delivery delivery, Attempt attempt, String message) {
            if (traced != null) {
                line = line.addKeyValue("trace_id", traced.getSpanContext().getTraceId());
            }
            line.addKeyValue("event_id", event.id())
                    .addKeyValue("source", event.source())
                    .addKeyValue("event_type", event.type())
                    .addKeyValue("route", delivery.task().route())
                    .addKeyValue("executor", delivery.executor())
                    .addKeyValue("attempt", attempt.number())
                    .addKeyValue("duration_ms", attempt.durationMillis())
                    .addKeyValue("status", attempt.outcome().stored())
                    .log(message);
        }
    }

    private final Meters meters;
    private final Outcomes outcomes;

    private final @Nullable Tracing tracing = startTracing();

    public Telemetry(MeterRegistry registry, Outcomes outcomes) {
        this.outcomes = outcomes;
        this.meters = new Meters(registry);
    }

    /** Counts a duplicate that came with another body. */
    public void repeat(String collector, boolean kept, boolean expected) {
        meters.collector(collector).countRepeat(kept, expected);
    }

    public Reception reception(String collector) {
        return new Reception(collector, meters, outcomes, tracing);
    }

    /** The event must carry all the paths that are hidden in it now. */
    public Span attempt(String executor, Event event) {
        return new Span(executor, event);
    }

    /** A mistake in the settings costs the traces, not the events. */
    private static @Nullable Tracing startTracing() {
        boolean asked = Stream.of(
                        "otel.exporter.otlp.endpoint", "otel.exporter.otlp.traces.endpoint", "otel.traces.exporter")
                .anyMatch(name -> !setting(name).isEmpty());
        if (!asked
                || setting("otel.traces.exporter").equals("none")
                || setting("otel.sdk.disabled").equalsIgnoreCase("true")) {
            return null;
        }
        try {
            return new Tracing();
        } catch (RuntimeException e) {
            LOG.error(
                    "traces are off. Hermes exports OTLP over http/protobuf; check the OTEL_ variables: {}",
                    e.getMessage());
            return null;
        }
    }

    /** As OpenTelemetry reads its settings: a system property, or else the variable of that name. */
    private static String setting(String name) {
        return System.getProperty(
                name, System.getenv().getOrDefault(name.toUpperCase(Locale.ROOT).replace('.', '_'), ""));
    }

    @Override
    public void close() {
        if (tracing != null) {
            tracing.close();
        }
    }
}
