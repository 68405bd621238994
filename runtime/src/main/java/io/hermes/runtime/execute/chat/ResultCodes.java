package io.hermes.runtime.execute.chat;

import io.hermes.rules.event.Body;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.http.HttpAnswer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Reads the result that a service gives inside its answer, whatever the HTTP status. A code that is not known to be
 * final is tried again.
 *
 * @param isFinal asked with the code and its message
 * @param waits the codes that mean "too fast", and how long each lasts
 */
record ResultCodes(
        String service,
        String codeField,
        String messageField,
        BiPredicate<Long, String> isFinal,
        Map<Long, Duration> waits) {

    Outcome judge(HttpAnswer answer, Instant now) {
        if (!(Body.of(answer.body(), Body.JSON).payload() instanceof Map<?, ?> fields)
                || !(fields.get(codeField) instanceof Long code)
                || (code == 0 && !answer.isSuccess())) {
            return answer.isSuccess()
                    ? Outcome.retry(
                                    "UnexpectedAnswer",
                                    "the answer has no " + codeField + "; is the URL a " + service + " webhook?")
                            .withOutput(answer.body())
                    : answer.retry(now);
        }
        if (code == 0) {
            return Outcome.succeeded(answer.body());
        }
        String reason = service + " " + code;
        String message = service + " refused the message: " + fields.get(messageField);
        Outcome outcome = isFinal.test(code, String.valueOf(fields.get(messageField)))
                ? Outcome.failed(reason, message)
                : Outcome.retry(reason, message)
                        .after(waits.getOrDefault(code, answer.retry(now).retryAfter()));
        return outcome.withOutput(answer.body());
    }
}
