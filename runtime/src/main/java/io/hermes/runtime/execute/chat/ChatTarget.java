package io.hermes.runtime.execute.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.executor.ChatExecutor;
import io.hermes.crds.executor.RateLimit;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.MessageTemplates;
import io.hermes.rules.template.HttpTemplate;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Destinations;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.execute.http.HttpRequest;
import io.hermes.runtime.execute.http.HttpSender;
import io.hermes.runtime.execute.message.Messages;
import io.hermes.runtime.execute.message.Notice;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The dingtalk, wecom, feishu and slack executors. */
public final class ChatTarget implements Executor {
    // As DingTalk has it in the URL, and Feishu in the body.
    private static final Pattern SIGNATURE = Pattern.compile("(?<=sign=|sign\\\\?\": ?\\\\?\")[\\w%+/=\\\\]{40,}");

    private final ChatService service;
    private final HttpTemplate url;
    private final Messages messages;
    private final HttpSender sender;
    private final Clock clock;

    public ChatTarget(
            ChatService service, ChatExecutor spec, Secrets secrets, HttpConnections connections, Clock clock) {
        var markup = new ChatMarkup(service);
        this.service = service;
        this.url = HttpTemplate.compile(secrets.text(spec.urlSecretRef()), List.of());
        this.messages = new Messages(MessageTemplates.of(spec), markup, markup);
        this.sender = new HttpSender(connections, null, secrets);
        this.clock = clock;
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return messages.send(calls, call -> url.render(call.scope(), Map.of()).url(), this::post);
    }

    private CompletableFuture<Outcome> post(URI to, Notice notice, List<Call> calls) {
        Instant now = clock.instant();
        Body body = fitted(notice, Destinations.idempotencyKey(calls), now);
        var outcome = new CompletableFuture<Outcome>();
        sender.send(
                new HttpRequest("POST", service.sign(to, now), List.of(), body, Call.longestTimeout(calls)),
                answer -> service.judge(answer.without(SIGNATURE), clock.instant()),
                outcome);
        return outcome;
    }

    // JSON escapes can make a request several times as long as its text.
    private Body fitted(Notice notice, String key, Instant now) {
        int title = notice.underTitle("", "**").getBytes(UTF_8).length;
        for (int limit = service.limits().bytesOf(notice.format()) - title; ; limit -= limit / 4) {
            Body body = Body.of(
                    Json.write(service.message(notice, notice.text(limit), key, now)),
                    "application/json; charset=utf-8");
            if (body.bytes().length <= service.limits().requestBytes()) {
                return body;
            }
        }
    }

    @Override
    public Optional<RateLimit> defaultRateLimit() {
        return Optional.of(service.limits().rate());
    }

    static @Nullable String signingSecret(ChatExecutor spec, Secrets secrets) {
        return spec.signingSecretRef() == null ? null : secrets.text(spec.signingSecretRef());
    }
}
