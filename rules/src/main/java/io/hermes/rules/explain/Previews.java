package io.hermes.rules.explain;

import com.google.common.base.Suppliers;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.event.Event;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.match.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows what the actions of a route that fires would send, without sending anything. It is for one thread. */
public final class Previews {
    // The engine parks what has no executor. With this one in its place, the rest of the route can still be shown.
    private static final Supplier<ExecutorSpec> STAND_IN = Suppliers.memoize(() -> Rules.parse(
                    "{apiVersion: hermes.io/v1alpha1, kind: HermesExecutor, metadata: {name: any}, spec: {log: {}}}")
            .executor("any")
            .orElseThrow());

    /**
     * An executor as a preview knows it.
     *
     * @param kind empty if there is no such executor
     * @param waits why its deliveries would wait, or else empty
     */
    record Executor(String kind, String waits, ExecutorPreview preview) {}

    private final Rules rules;
    private final Map<String, @Nullable Object> outputs;
    private final Map<String, Executor> executors = new HashMap<>();
    private final Map<Route, Snapshot> snapshots = new HashMap<>();

    /** Takes the outputs that actions are supposed to give, by action name. One may be a {@link SupposedAnswer}. */
    public Previews(Rules rules, Map<String, @Nullable Object> outputs) {
        this.rules = rules;
        this.outputs = outputs;
    }

    /** One preview for each action, as if the route fired and nothing were suspended or missing. */
    public List<Preview> of(Route route, Event event) {
        Snapshot snapshot =
                snapshots.computeIfAbsent(route, first -> Snapshot.of(rules.firingOnly(route, STAND_IN), 0));
        List<Preview> alone = new DryRun(
                        route, event, snapshot, outputs, name -> executors.computeIfAbsent(name, this::executor))
                .run();
        return route.gathers() ? GatherPreview.of(route, event, alone) : alone;
    }

    /** What a call that the engine has planned would send. It throws as {@link ExecutorPreview#render} does. */
    public Preview of(PlannedCall call) {
        return DryRun.sends(executors.computeIfAbsent(call.step().task().executor(), this::executor), call);
    }

    public ExecutorPreview executorPreview(String name) {
        return executors.computeIfAbsent(name, this::executor).preview();
    }

    private Executor executor(String name) {
        ExecutorSpec spec = rules.executor(name).orElse(null);
        if (spec == null) {
            return new Executor("", waits("does not exist"), ExecutorPreview.UNKNOWN);
        }
        ExecutorKind<?> kind = Kinds.EXECUTORS.of(spec);
        try {
            return new Executor(kind.name(), spec.suspend() ? waits("is suspended") : "", preview(kind, spec));
        } catch (IllegalArgumentException e) {
            return new Executor(kind.name(), waits("does not start: " + e.getMessage()), ExecutorPreview.UNKNOWN);
        }
    }

    private static <S> ExecutorPreview preview(ExecutorKind<S> kind, ExecutorSpec spec) {
        return kind.preview(Kinds.EXECUTORS.settings(kind, spec));
    }

    private static String waits(String why) {
        return "it waits, because its executor " + why;
    }
}
