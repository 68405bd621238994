package io.hermes.rules.render;

import io.hermes.crds.executor.HttpExecutor;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Response;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.Spelling;
import io.hermes.rules.template.TemplateException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what an HTTP target's answer means, for the executor and for previews. */
public final class AnswerJudge {
    /** For an executor with no settings of its own: any 2xx succeeds, and all else may pass. */
    public static final AnswerJudge PLAIN = new AnswerJudge(List.of(), List.of(), null);

    /** The most of an answer that is passed on. */
    public static final int LARGEST_ANSWER = 1 << 20;

    private static final String NAME = "response";
    private static final List<String> FIELDS = List.of("status", "headers", "body");
    private static final Pattern FIELD = Pattern.compile("(?<![\\w.'\"])response(?:\\.\\??|\\[\\??['\"])(\\w+)");
    private static final Scope NO_EVENT =
            Scope.of(new Event("", "", "", "", "", 0, Instant.EPOCH, Map.of(), Map.of(), Body.text(""), null, null, 0));

    /** What should follow. */
    public enum Kind {
        SUCCEEDED,
        RETRY,
        FINAL
    }

    /**
     * The meaning of one answer.
     *
     * @param remark what a person is told after the status, or empty where the status decided
     */
    public record Judgement(Kind kind, String reason, String remark) {
        static final Judgement SUCCESS = new Judgement(Kind.SUCCEEDED, "", "");
    }

    private final List<Integer> successStatuses;
    private final List<Integer> finalStatuses;
    private final @Nullable Expression succeededWhen;
    private final boolean judgesStatus;

    public AnswerJudge(HttpExecutor spec) {
        this(spec.successStatuses(), spec.finalStatuses(), spec.succeededWhen());
    }

    private AnswerJudge(List<Integer> successStatuses, List<Integer> finalStatuses, @Nullable String succeededWhen) {
        this.successStatuses = successStatuses;
        this.finalStatuses = finalStatuses;
        this.succeededWhen = succeededWhen == null ? null : compile(succeededWhen);
        // One that looks only at the body, as for a field "errors", must not take a 401 or a 500 for a success.
        this.judgesStatus = succeededWhen != null && fieldsIn(succeededWhen).contains("status");
    }

    /** Compiles {@code succeededWhen}, or throws an exception that says what is wrong with it. */
    public static Expression compile(String source) {
        Expression condition = Expression.condition(source, NAME);
        for (String field : fieldsIn(source)) {
            if (!FIELDS.contains(field)) {
                throw new TemplateException(
                        source, "response has no \"" + field + "\"; " + Spelling.suggest(field, FIELDS));
            }
        }
        return condition;
    }

    private static List<String> fieldsIn(String source) {
        return FIELD.matcher(source).results().map(found -> found.group(1)).toList();
    }

    /** A status with which an answer can succeed. */
    public int usualStatus() {
        return successStatuses.isEmpty() || successStatuses.contains(200) ? 200 : successStatuses.get(0);
    }

    public Judgement judge(Response response, byte[] body) {
        int status = response.status();
        boolean usual = successStatuses.isEmpty() ? status / 100 == 2 : successStatuses.contains(status);
        if (succeededWhen == null || !(usual || (judgesStatus && successStatuses.isEmpty()))) {
            return usual ? Judgement.SUCCESS : failure(status, "HTTP " + status, "");
        }
        Map<String, @Nullable Object> document = response.document();
        boolean whole = body.length <= LARGEST_ANSWER;
        if (whole) {
            document.put("body", Response.parse(body));
        }
        Judgement failure;
        try {
            if (succeededWhen.test(NO_EVENT.with(NAME, document))) {
                return Judgement.SUCCESS;
            }
            failure = failure(status, "SucceededWhenFalse", ", and succeededWhen is false");
        } catch (TemplateException e) {
            failure = failure(
                    status,
                    "SucceededWhenFailed",
                    ", and succeededWhen fails: " + e.problem() + (whole ? "" : " (the body is over 1 MiB)"));
        }
        return usual ? failure : failure(status, "HTTP " + status, "");
    }

    private Judgement failure(int status, String reason, String remark) {
        return new Judgement(finalStatuses.contains(status) ? Kind.FINAL : Kind.RETRY, reason, remark);
    }
}
