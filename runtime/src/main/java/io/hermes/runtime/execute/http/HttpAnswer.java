package io.hermes.runtime.execute.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.event.Response;
import io.hermes.rules.render.AnswerJudge;
import io.hermes.runtime.execute.Outcome;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a target answered.
 *
 * @param headers by their names in lower case
 * @param body at most {@link #MAX_BODY} bytes of it
 */
public record HttpAnswer(int status, Map<String, String> headers, byte[] body) {
    /** A byte more than is passed on, which shows that an answer was longer. */
    public static final int MAX_BODY = CallResult.LARGEST_ANSWER + 1;

    private static final long LONGEST_WAIT_SECONDS = Duration.ofDays(1).toSeconds();

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** An outcome to try again after, when the target says so. A gateway's error means that the target is down. */
    public Outcome retry(Instant now) {
        boolean down = status == 502 || status == 503 || status == 504;
        Outcome outcome = down ? Outcome.unreachable(reason(), message("")) : Outcome.retry(reason(), message(""));
        return outcome.withOutput(body).after(waitAsked(now));
    }

    public Outcome failed() {
        return Outcome.failed(reason(), message("")).withOutput(body);
    }

    /** The outcome by an http executor's settings. */
    Outcome judgedBy(AnswerJudge judge, Clock clock) {
        var response = new Response(status, headers);
        AnswerJudge.Judgement judged = judge.judge(response, body);
        if (judged.kind() == AnswerJudge.Kind.SUCCEEDED) {
            return Outcome.succeeded(body).with(response);
        }
        Outcome byStatus = judged.kind() == AnswerJudge.Kind.FINAL ? failed() : retry(clock.instant());
        return new Outcome(
                byStatus.kind(), judged.reason(), message(judged.remark()), body, byStatus.retryAfter(), response);
    }

    /** Hides what a target echoes of a credential that was made for this one request. */
    public HttpAnswer without(Pattern credential) {
        return new HttpAnswer(
                status,
                headers,
                credential
                        .matcher(new String(body, ISO_8859_1))
                        .replaceAll("[secret]")
                        .getBytes(ISO_8859_1));
    }

    private String reason() {
        return "HTTP " + status;
    }

    /** It is shortened only once secrets have been scrubbed from it. */
    private String message(String remark) {
        String quoted = new String(body, UTF_8).strip();
        return "the target answered " + status
                + remark
                + (status / 100 == 3 && remark.isEmpty() ? ", and Hermes follows no redirect; set the final URL" : "")
                + (quoted.isEmpty() ? "" : ": " + quoted);
    }

    private Duration waitAsked(Instant now) {
        String retryAfter = headers.get("retry-after");
        if (retryAfter == null) {
            return Duration.ZERO;
        }
        Long seconds = Longs.tryParse(retryAfter.strip());
        try {
            long asked = seconds != null
                    ? seconds
                    : Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter.strip()))
                                    .getEpochSecond()
                            - now.getEpochSecond();
            return Duration.ofSeconds(Longs.constrainToRange(asked, 0, LONGEST_WAIT_SECONDS));
        } catch (DateTimeParseException neitherSecondsNorDate) {
            return Duration.ZERO;
        }
    }
}
