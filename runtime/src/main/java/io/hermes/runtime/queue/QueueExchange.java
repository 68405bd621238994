package io.hermes.runtime.queue;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Refusal.Reason;
import io.hermes.runtime.collect.webhook.Answer;
import io.hermes.runtime.deliver.PullQueues;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.undertow.io.Receiver;
import io.undertow.server.AbstractServerConnection;
import io.undertow.server.HttpServerExchange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xnio.IoUtils;

/** One admitted request of a consumer, from its body to its answer. It never blocks its I/O thread. */
final class QueueExchange implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(QueueExchange.class);
    private static final int LARGEST_BODY = 256 << 10;
    private static final int PROBE_MILLIS = 100;

    private final HttpServerExchange exchange;
    private final PullQueues queues;
    private final String name;
    private final String verb;
    private final Duration ackTimeout;

    QueueExchange(HttpServerExchange exchange, PullQueues queues, String name, String verb, Duration ackTimeout) {
        this.exchange = exchange;
        this.queues = queues;
        this.name = name;
        this.verb = verb;
        this.ackTimeout = ackTimeout;
    }

    @Override
    public void run() {
        Receiver receiver = exchange.getRequestReceiver();
        receiver.setMaxBufferSize(LARGEST_BODY);
        receiver.receiveFullBytes((same, body) -> serve(body), (same, failure) -> {
            if (failure instanceof Receiver.RequestToLargeException) {
                send(refusal(
                        new Refusal(Reason.BODY_TOO_LARGE, "The limit for a body is " + LARGEST_BODY + " bytes.")));
            } else {
                IoUtils.safeClose(exchange.getConnection());
            }
        });
    }

    private void serve(byte[] body) {
        // A body that came late is handed over in a call that would end the exchange on return.
        exchange.dispatch(exchange.getIoThread(), () -> {
            try {
                var unused = start(body)
                        .thenApplyAsync(
                                answer -> new Answer(200, Map.of("Content-Type", Body.JSON), Json.write(answer)),
                                exchange.getConnection().getWorker())
                        .exceptionally(QueueExchange::failure)
                        .thenAcceptAsync(this::send, exchange.getIoThread());
            } catch (IllegalArgumentException e) {
                send(refusal(new Refusal(Reason.BAD_REQUEST, String.valueOf(e.getMessage()))));
            }
        });
    }

    private CompletableFuture<?> start(byte[] body) {
        return switch (verb) {
            case "ack" -> settle(new QueueRequest(body, "receipts"), Outcome.succeeded());
            case "nack" -> {
                var request = new QueueRequest(body, "receipts", "message", "reason", "dead");
                yield settle(request, request.nack());
            }
            case "extend" -> apply(new QueueRequest(body, "receipts"), receipts -> queues.extend(name, receipts));
            default -> pull(new QueueRequest(body, "max", "wait"));
        };
    }

    private CompletableFuture<?> settle(QueueRequest request, Outcome outcome) {
        return apply(request, receipts -> queues.settle(name, Maps.toMap(receipts, receipt -> outcome)));
    }

    private static CompletableFuture<?> apply(
            QueueRequest request, Function<List<String>, CompletableFuture<Set<String>>> change) {
        List<String> receipts = request.receipts();
        return change.apply(receipts)
                .thenApply(honoured -> Map.of(
                        "stale",
                        receipts.stream()
                                .filter(receipt -> !honoured.contains(receipt))
                                .toList()));
    }

    private CompletableFuture<?> pull(QueueRequest request) {
        var pull = queues.pull(name, request.max(), request.patience());
        watch(pull);
        return pull.thenApplyAsync(
                pulled -> Messages.of(pulled, ackTimeout),
                exchange.getConnection().getWorker());
    }

    /** Undertow does not notice a consumer that leaves during a request, whose pull would strand the next messages. */
    private void watch(CompletableFuture<?> pull) {
        Runnable probe = () -> {
            if (pull.isDone()) {
                return;
            }
            if (hasLeft()) {
                pull.cancel(false);
                IoUtils.safeClose(exchange.getConnection());
            } else {
                watch(pull);
            }
        };
        exchange.getIoThread().executeAfter(probe, PROBE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private boolean hasLeft() {
        try {
            var connection = (AbstractServerConnection) exchange.getConnection();
            return connection.getOriginalSourceConduit().read(ByteBuffer.allocate(1)) != 0;
        } catch (IOException reset) {
            return true;
        }
    }

    private void send(Answer answer) {
        if (exchange.getConnection().isOpen()) {
            answer.send(exchange);
        } else {
            exchange.endExchange();
        }
    }

    private static Answer failure(Throwable thrown) {
        List<Throwable> causes = Throwables.getCausalChain(thrown);
        if (causes.stream()
                .anyMatch(e -> e instanceof StoreUnavailableException || e instanceof CancellationException)) {
            return refusal(new Refusal(Reason.STORE_UNAVAILABLE, "The queue is not available now. Ask again."));
        }
        LOG.error("A queue request failed", thrown);
        return refusal(new Refusal(Reason.INTERNAL_ERROR, "The request failed; the runtime's log says why."));
    }

    static Answer refusal(Refusal refusal) {
        return Answer.of(refusal, refusal.reason().status() == 401 ? Map.of("WWW-Authenticate", "Bearer") : Map.of());
    }
}
