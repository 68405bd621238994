package io.hermes.runtime.execute.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.hermes.crds.executor.Message.Format;
import io.hermes.crds.executor.RateLimit;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpAnswer;
import io.hermes.runtime.execute.message.Notice;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A DingTalk custom robot. */
public final class DingTalk implements ChatService {
    private static final Set<Long> FINAL = Set.of(310000L, 400101L, 400102L, 460101L);
    private static final ResultCodes RESULTS = new ResultCodes(
            "DingTalk",
            "errcode",
            "errmsg",
            (code, message) -> FINAL.contains(code) || code / 10 == 43010,
            Map.of(410100L, Duration.ofMinutes(10)));

    private final @Nullable String secret;

    public DingTalk(@Nullable String secret) {
        this.secret = secret;
    }

    @Override
    public Limits limits() {
        return new Limits(new RateLimit(19, "1m"), 19_000, 19_000, 20_000);
    }

    @Override
    public String escape(String value, Format format) {
        return ChatMarkup.fullWidth(value, format == Format.Markdown);
    }

    @Override
    public Map<String, Object> message(Notice notice, String text, String idempotencyKey, Instant now) {
        String titled = notice.underTitle(text, "**");
        Map<String, Object> message = new LinkedHashMap<>(
                notice.format() == Format.Markdown
                        ? Map.of(
                                "msgtype",
                                "markdown",
                                "markdown",
                                Map.of("title", notice.title().line(), "text", titled))
                        : Map.of("msgtype", "text", "text", Map.of("content", titled)));
        message.put("msgUuid", idempotencyKey);
        DingTalkMentions.in(notice.literals()).ifPresent(mentions -> message.put("at", mentions));
        return message;
    }

    @Override
    public URI sign(URI url, Instant now) {
        if (secret == null) {
            return url;
        }
        byte[] signature = Hashing.hmacSha256(secret.getBytes(UTF_8))
                .hashString(now.toEpochMilli() + "\n" + secret, UTF_8)
                .asBytes();
        return URI.create(url + (url.getRawQuery() == null ? "?" : "&") + "timestamp=" + now.toEpochMilli() + "&sign="
                + URLEncoder.encode(Base64.getEncoder().encodeToString(signature), UTF_8));
    }

    @Override
    public Outcome judge(HttpAnswer answer, Instant now) {
        return RESULTS.judge(answer, now);
    }
}
