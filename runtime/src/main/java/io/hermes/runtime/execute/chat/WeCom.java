package io.hermes.runtime.execute.chat;

import io.hermes.crds.executor.Message.Format;
import io.hermes.crds.executor.RateLimit;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpAnswer;
import io.hermes.runtime.execute.message.Notice;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/** A WeCom group robot. */
public final class WeCom implements ChatService {
    private static final ResultCodes RESULTS = new ResultCodes(
            "WeCom",
            "errcode",
            "errmsg",
            (code, message) -> Set.of(93000L, 40058L).contains(code),
            Map.of(45009L, Duration.ofMinutes(1)));

    @Override
    public Limits limits() {
        return new Limits(new RateLimit(19, "1m"), 2048, 4096, Integer.MAX_VALUE);
    }

    @Override
    public String escape(String value, Format format) {
        return ChatMarkup.fullWidth(value, format == Format.Markdown);
    }

    @Override
    public Map<String, Object> message(Notice notice, String text, String idempotencyKey, Instant now) {
        String type = notice.format() == Format.Markdown ? "markdown" : "text";
        return Map.of("msgtype", type, type, Map.of("content", notice.underTitle(text, "**")));
    }

    @Override
    public Outcome judge(HttpAnswer answer, Instant now) {
        return RESULTS.judge(answer, now);
    }
}
