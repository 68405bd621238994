package io.hermes.runtime.collect.webhook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.runtime.intake.LimitReachedException;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.HeaderValues;
import io.undertow.util.Methods;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xnio.IoUtils;

/**
 * One request to a collector, and the threads that it runs on. A small one stays on its I/O thread up to the intake,
 * and every answer is written there, so a commit wakes that thread once for all the requests that it holds.
 */
final class HookExchange implements Runnable, BodyReader.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(HookExchange.class);
    private static final int LARGEST_ON_IO_THREAD = 64 * 1024;
    private static final int OVERHEAD_BYTES = 1024;

    private final Map<String, String> headers = new HashMap<>();
    private final HttpServerExchange exchange;
    private final Hook hook;
    private final Limits limits;
    private final Executor workers;
    private final Refusals refusals;
    private final ByteBudget.Share.Lease lease;

    HookExchange(HttpServerExchange exchange, Hook hook, Limits limits, Executor workers, Refusals refusals) {
        this.exchange = exchange;
        this.hook = hook;
        this.limits = limits;
        this.workers = workers;
        this.refusals = refusals;
        this.lease = hook.lease();
    }

    @Override
    public void run() {
        try {
            int headerBytes = copyHeaders();
            hook.checkSender(exchange.getSourceAddress().getAddress(), headers);
            if (exchange.getRequestMethod().equals(Methods.HEAD)) {
                finish(new Answer(200, Map.of(), new byte[0]), null);
                return;
            }
            hook.checkLimits();
            lease.take(OVERHEAD_BYTES + headerBytes);
            new BodyReader(exchange, hook.maxBodySize(), limits.patience(), lease, this).start();
        } catch (Refusal | RuntimeException e) {
            finish(null, e);
        }
    }

    private int copyHeaders() throws Refusal {
        int size = exchange.getQueryString().length();
        for (HeaderValues values : exchange.getRequestHeaders()) {
            String name = values.getHeaderName().toString().toLowerCase(Locale.ROOT);
            String value = values.size() == 1 ? values.getFirst() : String.join(", ", values);
            headers.put(name, text(value));
            size += name.length() + value.length();
        }
        if (size > Limits.HEADER_BYTES) {
            throw new Refusal(
                    Refusal.Reason.HEADERS_TOO_LARGE,
                    "The limit for headers and query is " + Limits.HEADER_BYTES + " bytes, and these are " + size
                            + ".");
        }
        return size;
    }

    // Undertow makes a character of each byte, and senders write UTF-8.
    private static String text(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    @Override
    public void read(byte[] body) {
        var request = new WebhookRequest(
                exchange.getRequestMethod().toString(),
                exchange.getRequestPath(),
                text(exchange.getQueryString()),
                headers,
                body);
        if (body.length > LARGEST_ON_IO_THREAD || headers.containsKey("content-encoding") || hook.isCostlyToVerify()) {
            workers.execute(() -> process(request));
        } else {
            process(request);
        }
    }

    private void process(WebhookRequest request) {
        try {
            var unused = hook.answer(request, lease::take).whenComplete(this::finishOnIoThread);
        } catch (Refusal | RuntimeException e) {
            finishOnIoThread(null, e);
        }
    }

    @Override
    public void refuse(Refusal refusal) {
        finish(null, refusal);
    }

    @Override
    public void disconnected() {
        lease.release();
        IoUtils.safeClose(exchange.getConnection());
    }

    private void finishOnIoThread(@Nullable Answer answer, @Nullable Throwable failure) {
        if (exchange.isInIoThread()) {
            finish(answer, failure);
        } else {
            exchange.getIoThread().execute(() -> finish(answer, failure));
        }
    }

    private void finish(@Nullable Answer answer, @Nullable Throwable failure) {
        try {
            if (failure != null) {
                Refusal refusal = asRefusal(failure);
                refusals.send(exchange, hook.name(), refusal, hook.headersFor(refusal));
            } else if (answer != null && exchange.getConnection().isOpen()) {
                answer.send(exchange);
            }
        } finally {
            lease.release();
        }
    }

    private Refusal asRefusal(Throwable failure) {
        if ((failure instanceof CompletionException ? failure.getCause() : failure) instanceof Refusal refusal) {
            return refusal;
        }
        if (Throwables.getCausalChain(failure).stream().anyMatch(StoreUnavailableException.class::isInstance)) {
            return new Refusal(Refusal.Reason.STORE_UNAVAILABLE, "The event cannot be stored now. Send it again.");
        }
        LimitReachedException reached = LimitReachedException.in(failure).orElse(null);
        if (reached != null) {
            return new Refusal(
                    reached.limit() == LimitReachedException.Limit.BACKLOG
                            ? Refusal.Reason.BACKLOG_FULL
                            : Refusal.Reason.RATE_LIMITED,
                    reached.getMessage() + " Send the event again later.");
        }
        LOG.error("The collector {} failed on a request", hook.name(), failure);
        return new Refusal(Refusal.Reason.INTERNAL_ERROR, "Hermes failed, and its log says why. Send the event again.");
    }
}
