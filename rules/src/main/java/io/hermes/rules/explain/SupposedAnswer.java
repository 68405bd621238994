package io.hermes.rules.explain;

import static java.util.Objects.requireNonNullElse;

import io.hermes.rules.engine.CallResult;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Response;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.render.AnswerJudge;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a target is supposed to answer, where that is more than an output with a 200. */
public record SupposedAnswer(Response response, byte[] body) {
    private static final Response OK = new Response(200, Map.of());

    /** Reads {@code status}, {@code headers} and {@code body}, each of which may be left out. */
    public static SupposedAnswer of(Map<?, ?> document) {
        return new SupposedAnswer(
                Response.of(document), document.containsKey("body") ? Json.write(document.get("body")) : new byte[0]);
    }

    /** Takes an answer as it is, and anything else for an output. */
    public static SupposedAnswer orOutput(@Nullable Object supposed) {
        return supposed instanceof SupposedAnswer answer ? answer : new SupposedAnswer(OK, Json.write(supposed));
    }

    /** A success about which nothing more is said, whatever the executor would ask of an answer. */
    public static CallResult success(ExecutorPreview executor) {
        AnswerJudge judge = executor.judge();
        return CallResult.of(CallResult.Kind.SUCCEEDED, "", new byte[0])
                .with(judge == null ? null : new Response(judge.usualStatus(), Map.of()));
    }

    /** What this executor makes of it. */
    public CallResult resultAt(ExecutorPreview executor) {
        AnswerJudge own = executor.judge();
        // An output stands for a good status, also at an executor for which 200 is none.
        Response given = own != null && response.equals(OK) ? new Response(own.usualStatus(), Map.of()) : response;
        AnswerJudge.Judgement judged =
                requireNonNullElse(own, AnswerJudge.PLAIN).judge(given, body);
        CallResult.Kind kind = switch (judged.kind()) {
            case SUCCEEDED -> CallResult.Kind.SUCCEEDED;
            case RETRY -> CallResult.Kind.ERROR;
            case FINAL -> CallResult.Kind.REFUSED;
        };
        String message =
                kind == CallResult.Kind.SUCCEEDED ? "" : "the target answered " + given.status() + judged.remark();
        return new CallResult(kind, judged.reason(), message, body, body, Duration.ZERO, 1)
                .with(own == null ? null : given);
    }
}
