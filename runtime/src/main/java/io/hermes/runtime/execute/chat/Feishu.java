package io.hermes.runtime.execute.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.hermes.crds.executor.Message.Format;
import io.hermes.crds.executor.RateLimit;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpAnswer;
import io.hermes.runtime.execute.message.Notice;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Feishu or Lark custom bot. Markdown goes as a card. */
public final class Feishu implements ChatService {
    private static final ResultCodes RESULTS =
            new ResultCodes("Feishu", "code", "msg", Feishu::isFinal, Map.of(11232L, Duration.ofMinutes(1)));

    private final @Nullable String secret;

    public Feishu(@Nullable String secret) {
        this.secret = secret;
    }

    /** 9499 is both a bad request and one that came too fast. */
    private static boolean isFinal(long code, String message) {
        return code == 9499
                ? !message.toLowerCase(Locale.ROOT).contains("too many request")
                : Set.of(19021L, 19022L, 19024L).contains(code);
    }

    @Override
    public Limits limits() {
        return new Limits(new RateLimit(95, "1m"), 19_000, 19_000, 20_000);
    }

    // Its plain text has tags and links too.
    @Override
    public String escape(String value, Format format) {
        return ChatMarkup.fullWidth(value, true);
    }

    @Override
    public Map<String, Object> message(Notice notice, String text, String idempotencyKey, Instant now) {
        Map<String, Object> message = new HashMap<>(
                notice.format() == Format.Markdown
                        ? Map.of("msg_type", "interactive", "card", card(notice.title(), text))
                        : Map.of("msg_type", "text", "content", Map.of("text", notice.underTitle(text, ""))));
        if (secret != null) {
            String timestamp = Long.toString(now.getEpochSecond());
            byte[] signature = Hashing.hmacSha256((timestamp + "\n" + secret).getBytes(UTF_8))
                    .hashBytes(new byte[0])
                    .asBytes();
            message.put("timestamp", timestamp);
            message.put("sign", Base64.getEncoder().encodeToString(signature));
        }
        return message;
    }

    private static Map<String, Object> card(Notice.Title title, String text) {
        List<Map<String, String>> elements = List.of(Map.of("tag", "markdown", "content", text));
        return title.given()
                ? Map.of(
                        "header",
                        Map.of("title", Map.of("tag", "plain_text", "content", title.line())),
                        "elements",
                        elements)
                : Map.of("elements", elements);
    }

    @Override
    public Outcome judge(HttpAnswer answer, Instant now) {
        return RESULTS.judge(answer, now);
    }
}
