package io.hermes.runtime.execute.http;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.net.HostAndPort;
import io.hermes.crds.Tls;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.execute.AnswerRoom;
import io.hermes.runtime.execute.NetworkFailures;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.net.HostGuard;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpResponseException;
import org.eclipse.jetty.client.Origin;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpScheme;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Sends one executor's requests, over connections that are its alone. They close once idle. */
public final class HttpSender {
    private static final byte[] NOTHING = {};

    private final HttpClient client;
    private final HttpConnections.Pool pooled;
    private final HttpConnections.Pool singleUse;
    private final boolean slowJudge;
    private final int maxBody;

    public HttpSender(HttpConnections connections, @Nullable Tls tls, Secrets secrets) {
        this(connections, tls, secrets, false);
    }

    /** With {@code slowJudge}, answers are judged off the selector threads, which all executors share. */
    HttpSender(HttpConnections connections, @Nullable Tls tls, Secrets secrets, boolean slowJudge) {
        this(connections, tls, secrets, slowJudge, HttpAnswer.MAX_BODY);
    }

    /** Answers are cut off after {@code maxBody} bytes. */
    HttpSender(HttpConnections connections, @Nullable Tls tls, Secrets secrets, boolean slowJudge, int maxBody) {
        this.maxBody = maxBody;
        this.slowJudge = slowJudge;
        Supplier<SslContextFactory.Client> factory =
                Suppliers.memoize(() -> HttpConnections.tls(TlsContexts.of(tls, secrets)));
        if (tls != null) {
            // A faulty certificate shows now, and not at the first call.
            var unused = factory.get();
        }
        this.client = connections.client();
        this.pooled = new HttpConnections.Pool(factory, connections.guard());
        this.singleUse = new HttpConnections.Pool(factory, connections.guard());
    }

    /** Completes the outcome with the judge's view of the answer. Cancelling the outcome aborts the request. */
    public void send(HttpRequest request, Function<HttpAnswer, Outcome> judge, CompletableFuture<Outcome> outcome) {
        send(request, AnswerRoom.ALWAYS, judge, outcome);
    }

    /** The same, and stops reading a large answer until there is room for it. */
    public void send(
            HttpRequest request,
            AnswerRoom room,
            Function<HttpAnswer, Outcome> judge,
            CompletableFuture<Outcome> outcome) {
        new Exchange(request, room, judge, outcome).start(pooled);
    }

    /** URI finds no host in a name with an underscore, and Jetty then refuses it. */
    private Request newRequest(URI url) {
        if (url.getHost() != null) {
            return client.newRequest(url);
        }
        String authority = url.getRawAuthority();
        HostAndPort server = HostAndPort.fromString(authority);
        String rest = url.toString().substring((url.getScheme() + "://" + authority).length());
        return client.newRequest(
                        url.getScheme() + "://unnamed" + (server.hasPort() ? ":" + server.getPort() : "") + rest)
                .host(server.getHost());
    }

    private boolean isProxied(Request sent) {
        return client.getProxyConfiguration()
                        .match(new Origin(sent.getScheme(), sent.getHost(), sent.getPort(), sent.getTag()))
                != null;
    }

    private final class Exchange
            implements Request.BeginListener,
                    Response.HeadersListener,
                    Response.AsyncContentListener,
                    Response.CompleteListener {
        private final HttpRequest request;
        private final AnswerRoom room;
        private final Function<HttpAnswer, Outcome> judge;
        private final CompletableFuture<Outcome> outcome;
        private @Nullable ByteArrayOutputStream body;
        private volatile boolean reused;
        private volatile int status;
        private boolean cut;

        Exchange(
                HttpRequest request,
                AnswerRoom room,
                Function<HttpAnswer, Outcome> judge,
                CompletableFuture<Outcome> outcome) {
            this.request = request;
            this.room = room;
            this.judge = judge;
            this.outcome = outcome;
        }

        void start(HttpConnections.Pool pool) {
            if (outcome.isDone()) {
                return;
            }
            Request sent = newRequest(request.url()).method(request.method()).tag(pool);
            sent.headers(fields -> {
                // Jetty would build and parse the URL again to find this.
                fields.put(HttpHeader.HOST, request.authority());
                request.headers().forEach(layer -> layer.forEach(fields::put));
                if (pool == singleUse) {
                    fields.put(HttpHeader.CONNECTION, "close");
                }
            });
            if (request.body() != null) {
                sent.body(new BytesRequestContent(
                        request.body().contentType(), request.body().bytes()));
            }
            if (request.timeout().compareTo(HttpConnections.IDLE) > 0) {
                sent.idleTimeout(request.timeout().toMillis(), TimeUnit.MILLISECONDS);
            }
            // Jetty also registers this as the listener for content.
            sent.onRequestBegin(this).send(this);
            var unused = outcome.whenComplete((done, cancelled) -> {
                if (cancelled != null) {
                    var ignored = sent.abort(new CancellationException());
                }
            });
        }

        @Override
        public void onBegin(Request sent) {
            reused = sent.getConnection() instanceof Connection connection && connection.getMessagesIn() > 0;
            if (!reused && sent.getConnection() instanceof Connection fresh && HttpScheme.HTTPS.is(sent.getScheme())) {
                failIfClosedUnanswered(sent, fresh);
            }
        }

        /**
         * In TLS 1.3 a server refuses a client's certificate after the request has left. Jetty at times misses that, and
         * the call would wait for its timeout. An answer that came before the close is given a moment to be read.
         */
        private void failIfClosedUnanswered(Request sent, Connection connection) {
            var listener = new Connection.Listener() {
                @Override
                public void onClosed(Connection closed) {
                    client.getScheduler()
                            .schedule(
                                    () -> {
                                        if (status == 0) {
                                            var unused = sent.abort(new EOFException());
                                        }
                                    },
                                    1,
                                    TimeUnit.SECONDS);
                }
            };
            connection.addEventListener(listener);
            var unused = outcome.whenComplete((done, failure) -> connection.removeEventListener(listener));
        }

        // Later the status cannot be trusted: Jetty puts a 400 of its own on an answer that it cannot parse.
        @Override
        public void onHeaders(Response response) {
            status = response.getStatus();
        }

        @Override
        public void onContent(Response response, org.eclipse.jetty.io.Content.Chunk chunk, Runnable readMore) {
            byte[] bytes = BufferUtil.toArray(chunk.getByteBuffer());
            if (body == null) {
                body = new ByteArrayOutputStream(bytes.length);
            }
            int before = body.size();
            body.write(bytes, 0, Math.min(maxBody - before, bytes.length));
            if (before + bytes.length > maxBody) {
                cut = true;
                var unused = response.abort(new IOException("the answer is too long"));
            } else if (before <= AnswerRoom.SMALL_BYTES && body.size() > AnswerRoom.SMALL_BYTES) {
                var unused = room.forLargeAnswer().thenRunAsync(readMore, client.getExecutor());
                return;
            }
            readMore.run();
        }

        @Override
        public void onComplete(Result result) {
            Response response = result.getResponse();
            // A refusal stands even if the rest of it is lost. A success needs its output.
            if (status == HttpStatus.PROXY_AUTHENTICATION_REQUIRED_407 && isProxied(result.getRequest())) {
                outcome.complete(Outcome.unreachable(
                        "ProxyRefused", "the proxy answered 407 when asked for " + request.authority()));
            } else if (status >= 300 || (status >= 200 && (cut || result.getResponseFailure() == null))) {
                answered(response);
            } else if (reused && response.getStatus() == 0 && result.getFailure() instanceof IOException) {
                // The target closed an idle connection just as it was taken. The others in the pool may be as stale.
                new Exchange(request, room, judge, outcome).start(singleUse);
            } else if (result.getFailure() instanceof AddressGuard.RefusedException
                    || result.getFailure() instanceof HostGuard.RefusedException) {
                outcome.complete(Outcome.failed(
                        HostGuard.REASON, String.valueOf(result.getFailure().getMessage())));
            } else if (result.getFailure() instanceof HttpResponseException tunnel
                    && HttpMethod.CONNECT.is(tunnel.getResponse().getRequest().getMethod())) {
                outcome.complete(Outcome.unreachable(
                        "ProxyRefused",
                        "the proxy answered " + tunnel.getResponse().getStatus() + " when asked for "
                                + request.authority()));
            } else {
                outcome.complete(NetworkFailures.outcome(
                        request.authority(),
                        Objects.requireNonNullElseGet(result.getFailure(), () -> new IOException("no final status"))));
            }
        }

        private void answered(Response response) {
            Map<String, String> headers = new LinkedHashMap<>();
            for (HttpField field : response.getHeaders()) {
                headers.merge(
                        field.getLowerCaseName(),
                        requireNonNullElse(field.getValue(), ""),
                        (first, next) -> first + ", " + next);
            }
            var answer = new HttpAnswer(status, headers, body == null ? NOTHING : body.toByteArray());
            if (slowJudge) {
                client.getExecutor().execute(() -> judge(answer));
            } else {
                judge(answer);
            }
        }

        private void judge(HttpAnswer answer) {
            try {
                outcome.complete(judge.apply(answer));
            } catch (RuntimeException e) {
                outcome.completeExceptionally(e);
            }
        }
    }
}
