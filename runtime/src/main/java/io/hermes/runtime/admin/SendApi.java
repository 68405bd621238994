package io.hermes.runtime.admin;

import com.google.common.base.Suppliers;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.template.PercentEncoding;
import io.hermes.rules.template.Spelling;
import io.hermes.rules.webhook.HookPath;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.jobs.Job;
import io.hermes.runtime.net.OwnPortTrust;
import io.hermes.runtime.net.OwnRequests;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends a test event to this pod's own hooks port, signed as the collector expects. It takes the path of any other
 * webhook, and the key never leaves the pod.
 */
final class SendApi {
    private static final Duration PATIENCE = Duration.ofSeconds(55);

    /** The body is base64 in JSON. */
    record Sending(
            @Nullable String collector,
            @Nullable String method,
            @Nullable String path,
            @Nullable Map<String, String> headers,
            @Nullable String query,
            byte @Nullable [] body) {}

    /** What the collector answered. */
    record Sent(int status, String body) {}

    private static final Supplier<HttpClient> CLIENT = Suppliers.memoize(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(OwnPortTrust.context())
            .proxy(HttpClient.Builder.NO_PROXY)
            .build());
    private final ScopedRuntime runtime;

    SendApi(ScopedRuntime runtime) {
        this.runtime = runtime;
    }

    void addTo(Operations api) {
        api.post("/send", Role.Operator, this::send);
    }

    private Sent send(Request request) {
        Sending sending = request.json(Sending.class);
        String name = runtime.resource(Objects.requireNonNullElse(sending.collector(), ""));
        HttpRequest signed = sign(name, sending, request);
        JobsApi.audit(
                "requested",
                runtime.jobs()
                        .record(
                                Job.Kind.SEND,
                                Filter.ANY.with(Filter.Field.COLLECTOR, name),
                                request.user().name()),
                request);
        try {
            HttpResponse<String> answer = CLIENT.get().send(signed, HttpResponse.BodyHandlers.ofString());
            return new Sent(answer.statusCode(), answer.body());
        } catch (IOException e) {
            throw new Problem(502, "the hooks port did not answer: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Problem(503, "this pod is stopping");
        }
    }

    private HttpRequest sign(String name, Sending sending, Request request) {
        Configuration inForce = runtime.configuration();
        HermesCollector collector = inForce.rules().resources().collectors().stream()
                .filter(each -> ResourceName.of(each).toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new Problem(
                        404,
                        "there is no collector \"" + name + "\"; "
                                + Spelling.suggest(
                                        name, inForce.rules().collectors().keySet())));
        WebhookCollector spec = collector.getSpec().webhook();
        if (spec == null) {
            throw new Problem(
                    400, "the collector " + name + " is not a webhook; put the event into its broker or folder");
        }
        try {
            URI hooks = runtime.hooksUrl();
            String path = HookPath.of(name, spec).orAsked(sending.path());
            String origin = hooks.getScheme() + "://" + hooks.getRawAuthority();
            var webhook = new Webhook(collector.getSpec(), inForce.secrets().of(name));
            String method = webhook.methodOr(sending.method());
            String url = origin + PercentEncoding.url(path + (sending.query() == null ? "" : "?" + sending.query()));
            WebhookRequest signed = webhook.sign(
                    WebhookRequest.of(
                            method,
                            url,
                            Objects.requireNonNullElse(sending.headers(), Map.of()),
                            Objects.requireNonNullElse(sending.body(), new byte[0])),
                    request.now());
            HttpRequest.Builder post = HttpRequest.newBuilder(URI.create(origin + signed.target()))
                    .timeout(PATIENCE)
                    .header(OwnRequests.HEADER, OwnRequests.TOKEN)
                    .method(method, HttpRequest.BodyPublishers.ofByteArray(signed.body()));
            signed.headers().forEach((header, value) -> {
                if (!header.equals("host")) {
                    post.header(header, Objects.requireNonNullElse(value, ""));
                }
            });
            return post.build();
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new Problem(
                    e instanceof IllegalStateException ? 409 : 400,
                    inForce.scrubberOf(name).scrub(String.valueOf(e.getMessage())));
        }
    }
}
