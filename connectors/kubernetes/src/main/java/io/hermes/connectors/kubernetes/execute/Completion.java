package io.hermes.connectors.kubernetes.execute;

import static io.hermes.connectors.kubernetes.execute.ObjectFields.number;
import static io.hermes.connectors.kubernetes.execute.ObjectFields.text;

import com.google.common.primitives.Longs;
import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.rules.engine.Run;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.TemplateException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells from an object whether it has ended. Each of {@code succeededWhen} and {@code failedWhen} replaces what is known of its kind. */
final class Completion {
    // A scope is an event's. Only the name that is added to it may be read.
    private static final Scope EMPTY = Scope.of(EventReader.plain("run")
            .read(Message.of(Body.text("")), Instant.EPOCH)
            .get(0)
            .event());

    private final @Nullable Expression succeededWhen;
    private final @Nullable Expression failedWhen;

    Completion(KubernetesExecutor settings) {
        succeededWhen = settings.succeededWhen() == null ? null : compile(settings.succeededWhen());
        failedWhen = settings.failedWhen() == null ? null : compile(settings.failedWhen());
    }

    static Expression compile(String source) {
        return Expression.condition(source, "object");
    }

    Standing of(@Nullable Object object) {
        String kind = text(object, "kind");
        Standing known = KnownKind.of(text(object, "apiVersion"), kind)
                .map(it -> it.standing(object))
                .orElse(Standing.RUNNING);
        if (succeededWhen == null && failedWhen == null) {
            return known;
        }
        // After an Apply or a Patch, the status is about the version before until the controller has seen this one.
        // Argo's Rollout gives that number as text.
        Long seen = Longs.tryParse(text(object, "status", "observedGeneration"));
        if (seen != null && seen < number(object, "metadata", "generation")) {
            return Standing.PENDING;
        }
        List<String> problems = new ArrayList<>();
        if (failedWhen != null && holds(failedWhen, object, problems)) {
            return Standing.failed("", kind + "Failed", "failedWhen holds: " + failedWhen);
        } else if (failedWhen == null && known.phase() == Run.Phase.FAILED) {
            return known;
        } else if (succeededWhen == null
                ? known.phase() == Run.Phase.SUCCEEDED
                : holds(succeededWhen, object, problems)) {
            return Standing.SUCCEEDED;
        }
        return new Standing(
                Run.Phase.RUNNING,
                known.phase() == Run.Phase.RUNNING ? known.state() : "Running",
                String.join("; ", problems));
    }

    /** A new object has no status, so an expression that fails does not hold yet. A timeout then tells why. */
    private static boolean holds(Expression condition, @Nullable Object object, List<String> problems) {
        try {
            return condition.test(EMPTY.with("object", object));
        } catch (TemplateException e) {
            problems.add(String.valueOf(e.getMessage()));
            return false;
        }
    }
}
