package io.hermes.runtime.observe;

import io.hermes.rules.event.Message;
import io.hermes.runtime.store.Receipt;
import io.hermes.runtime.store.StoredEvent;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One request or batch on its way through the intake. */
public final class Reception {
    private final long started = System.nanoTime();
    private final String collector;
    private final Meters meters;
    private final Outcomes outcomes;
    private final @Nullable Tracing tracing;
    private final List<Span> spans = new ArrayList<>();

    Reception(String collector, Meters meters, Outcomes outcomes, @Nullable Tracing tracing) {
        this.collector = collector;
        this.meters = meters;
        this.outcomes = outcomes;
        this.tracing = tracing;
    }

    /** With tracing on, each message gets a span, which is stored with it as the parent of its deliveries. */
    public List<Message> traced(List<Message> messages) {
        if (tracing == null) {
            return messages;
        }
        List<Message> traced = new ArrayList<>(messages.size());
        for (Message message : messages) {
            Span span = tracing.receive(collector, message.headers());
            spans.add(span);
            traced.add(message.withHeaders(tracing.carrying(span, message.headers())));
        }
        return traced;
    }

    /** Ends the spans as failed if the events cannot be stored. */
    public <T> CompletableFuture<T> watch(CompletableFuture<T> storing) {
        if (!spans.isEmpty()) {
            var unused = storing.whenComplete((stored, failure) -> {
                if (failure != null) {
                    spans.forEach(span ->
                            span.setStatus(StatusCode.ERROR, "not stored").end());
                }
            });
        }
        return storing;
    }

    /** Counts one event. */
    public void answered(StoredEvent event, Receipt receipt) {
        Meters.OfCollector own = meters.collector(collector);
        own.count(receipt.status());
        if (receipt.status() != Receipt.Status.DUPLICATE && receipt.status() != Receipt.Status.UNDECODABLE) {
            for (String route : event.flow().routes()) {
                meters.matches(route).increment();
            }
            if (!event.problems().isEmpty()) {
                own.expressionErrors.increment(event.problems().size());
            }
        }
    }

    public void end(List<Receipt> receipts) {
        outcomes.accepted(collector);
        meters.collector(collector).intake.record(System.nanoTime() - started, TimeUnit.NANOSECONDS);
        for (int i = 0; i < spans.size(); i++) {
            // After a split, there is no one event to name.
            if (receipts.size() == spans.size()) {
                spans.get(i)
                        .setAttribute("hermes.event.id", receipts.get(i).id())
                        .setAttribute(
                                "hermes.outcome",
                                receipts.get(i).status().name().toLowerCase(Locale.ROOT));
            }
            spans.get(i).end();
        }
    }
}
