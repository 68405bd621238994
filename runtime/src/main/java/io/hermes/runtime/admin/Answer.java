package io.hermes.runtime.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.event.Json;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import io.undertow.util.HttpString;
import io.undertow.util.StatusCodes;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** An HTTP answer of the admin port. */
record Answer(int status, String contentType, byte[] body, Map<String, String> headers) {
    /** Nothing but the console's own files may load or run, and no script may parse markup. */
    private static final Map<String, String> ALWAYS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "no-referrer",
            "Cache-Control",
            "no-store");

    private record ProblemDetails(String title, int status, String detail) {}

    static Answer of(String contentType, byte[] body) {
        return new Answer(200, contentType, body, Map.of());
    }

    static Answer text(int status, String text) {
        return new Answer(status, "text/plain; charset=utf-8", (text + "\n").getBytes(UTF_8), Map.of());
    }

    static Answer json(int status, Object value) {
        return new Answer(status, "application/json", Json.write(value), Map.of());
    }

    /** Never under the sender's content type, which a browser might run. */
    static Answer download(byte[] body) {
        return of("application/octet-stream", body).with("Content-Disposition", "attachment");
    }

    static Answer problem(int status, String detail) {
        return new Answer(
                status,
                "application/problem+json",
                Json.write(new ProblemDetails(StatusCodes.getReason(status), status, detail)),
                Map.of());
    }

    Answer with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Answer(status, contentType, body, more);
    }

    void send(HttpServerExchange exchange) {
        exchange.setStatusCode(status).getResponseHeaders().put(Headers.CONTENT_TYPE, contentType);
        ALWAYS.forEach((name, value) -> exchange.getResponseHeaders().put(new HttpString(name), value));
        headers.forEach((name, value) -> exchange.getResponseHeaders().put(new HttpString(name), value));
        exchange.getResponseSender().send(ByteBuffer.wrap(body));
    }
}
