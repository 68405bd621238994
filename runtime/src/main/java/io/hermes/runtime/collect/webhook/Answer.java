package io.hermes.runtime.collect.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.webhook.Refusal;
import io.hermes.rules.webhook.Reply;
import io.hermes.runtime.store.Receipt;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.HttpString;
import io.undertow.util.StatusCodes;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.xnio.IoUtils;
import org.xnio.XnioExecutor;

/** What a sender is told: receipts, or an RFC 9457 problem. */
public record Answer(int status, Map<String, String> headers, byte[] body) {
    private static final Map<String, String> JSON = Map.of("Content-Type", Body.JSON);
    private static final Map<String, String> PROBLEM = Map.of("Content-Type", "application/problem+json");
    private static final int LINGER_SECONDS = 10;

    private record Item(
            String id,
            String status,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String detail,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String first) {}

    public static Answer problem(int status, String detail) {
        return new Answer(status, PROBLEM, Json.write(members(status, detail)));
    }

    static Answer of(Reply reply) {
        // It may hold what a sender wrote, so a browser must neither guess its type nor run it.
        Map<String, String> headers = new HashMap<>(reply.headers());
        headers.put("X-Content-Type-Options", "nosniff");
        headers.put("Content-Security-Policy", "default-src 'none'; sandbox");
        return new Answer(reply.status(), headers, reply.body().getBytes(UTF_8));
    }

    public static Answer of(Refusal refusal, Map<String, String> moreHeaders) {
        int status = refusal.reason().status();
        Map<String, Object> problem = members(status, String.valueOf(refusal.getMessage()));
        problem.put("reason", refusal.reason().label());
        Map<String, String> headers = new HashMap<>(PROBLEM);
        headers.putAll(moreHeaders);
        switch (status) {
            case 405 -> headers.putIfAbsent("Allow", "POST");
            case 408 -> headers.put("Connection", "close");
            case 415 -> headers.put("Accept-Encoding", "gzip, deflate");
            case 503 ->
                headers.put(
                        "Retry-After",
                        refusal.reason() == Refusal.Reason.OVERLOADED || refusal.reason() == Refusal.Reason.RATE_LIMITED
                                ? "1"
                                : "5");
            default -> {}
        }
        return new Answer(status, headers, Json.write(problem));
    }

    /** The status of a list is that of its worst receipt. */
    static Answer of(List<Receipt> receipts, boolean asList) {
        int status = 200;
        Receipt worst = null;
        for (Receipt receipt : receipts) {
            if (status(receipt) > status) {
                status = status(receipt);
                worst = receipt;
            }
        }
        if (worst == null || status < 400) {
            return new Answer(status, JSON, Json.write(asList ? listed(receipts) : item(receipts.get(0))));
        }
        Map<String, Object> problem = members(status, worst.detail());
        problem.put("reason", name(worst));
        problem.putAll(asList ? listed(receipts) : Map.of("id", worst.id()));
        return new Answer(status, PROBLEM, Json.write(problem));
    }

    /** Ends the exchange without blocking. */
    public void send(HttpServerExchange exchange) {
        if (!exchange.isRequestComplete()) {
            limitDiscarding(exchange);
        }
        exchange.setStatusCode(status);
        headers.forEach((name, value) -> exchange.getResponseHeaders().put(HttpString.tryFromString(name), value));
        exchange.getResponseSender().send(ByteBuffer.wrap(body));
    }

    // Most senders write the whole body before they read, so Undertow discards the rest of it: but not for ever.
    private static void limitDiscarding(HttpServerExchange exchange) {
        XnioExecutor.Key timer;
        try {
            timer = exchange.getIoThread()
                    .executeAfter(() -> IoUtils.safeClose(exchange.getConnection()), LINGER_SECONDS, TimeUnit.SECONDS);
        } catch (RejectedExecutionException serverIsStopping) {
            return; // The thread closes its connections as it ends.
        }
        exchange.addExchangeCompleteListener((done, next) -> {
            timer.remove();
            next.proceed();
        });
    }

    private static int status(Receipt receipt) {
        return switch (receipt.status()) {
            case ACCEPTED, DUPLICATE, UNMATCHED, SPOOLED, DELIVERED -> 200;
            case PENDING -> 202;
            case UNDECODABLE -> 400;
            case REJECTED -> 422;
            case DEAD -> 502;
        };
    }

    private static Map<String, Object> listed(List<Receipt> receipts) {
        return Map.of("events", receipts.stream().map(Answer::item).toList());
    }

    private static Item item(Receipt receipt) {
        return new Item(receipt.id(), name(receipt), receipt.detail(), receipt.firstUnmatched() ? "unmatched" : "");
    }

    private static String name(Receipt receipt) {
        return receipt.status().name().toLowerCase(Locale.ROOT);
    }

    private static Map<String, Object> members(int status, String detail) {
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("type", "about:blank");
        problem.put("title", StatusCodes.getReason(status));
        problem.put("status", status);
        problem.put("detail", detail);
        return problem;
    }
}
