package io.hermes.rules.kind;

import io.hermes.rules.event.Body;
import io.hermes.rules.render.AnswerJudge;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.TemplateException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows what one executor makes of a call. Each kind renders by the code that the executor itself uses. */
@FunctionalInterface
public interface ExecutorPreview {
    /** For an executor whose code is not known, which may read any param. */
    ExecutorPreview UNKNOWN = call -> Request.of(call.rendered(name -> true), call.body());

    /** The parts of a preview that the executor gives. */
    record Request(
            @Nullable String method,
            @Nullable String url,
            Map<String, String> headers,
            Map<String, String> params,
            @Nullable Body body) {
        public static Request of(Map<String, String> params, Body body) {
            return new Request(null, null, Map.of(), params, body);
        }
    }

    /**
     * Renders the call.
     *
     * @throws TemplateException if a template fails
     * @throws RefusedException if the executor would refuse the call
     */
    Request render(PreviewCall call);

    /** What judges its target's answers, if later actions can read their status and headers. */
    default @Nullable AnswerJudge judge() {
        return null;
    }

    /** Whether a call starts something outside, which is then waited for, and stopped if its delivery is cancelled. */
    default boolean startsRuns() {
        return false;
    }

    /** A preview that says more of its executor than what it sends. */
    record Described(ExecutorPreview requests, @Nullable AnswerJudge judge, boolean startsRuns)
            implements ExecutorPreview {
        @Override
        public Request render(PreviewCall call) {
            return requests.render(call);
        }
    }
}
