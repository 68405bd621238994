package io.hermes.rules.explain;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Preconditions;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.engine.Task;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.explain.Preview.Result;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.PreviewCall;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.TemplateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes one event through one route. The engine decides each step, as in the runtime. This class stands in for the
 * clock and the targets, which answer at once with the supposed outputs, and notes what comes of each action.
 */
final class DryRun {
    private static final UUID REF = new UUID(0, 0);
    private static final Pattern READS_STEPS = Pattern.compile("(?<![\\w.])steps\\b");
    private static final byte[] NOTHING = {};
    // The engine gives later actions the status of an answer that is too long, but no output.
    private static final byte[] UNKNOWN_OUTPUT = new byte[CallResult.LARGEST_ANSWER + 1];

    private final Route route;
    private final Event event;
    private final Snapshot rules;
    private final Map<String, @Nullable Object> outputs;
    private final Function<String, Previews.Executor> executors;
    private final Map<String, Preview> previews = new HashMap<>();
    // The engine skipped these for want of an output, so what it tells later actions about them may be untrue.
    private final List<String> perhapsSkipped = new ArrayList<>(0);
    private boolean outputsKnown = true;
    private String lastFailed = "";

    DryRun(
            Route route,
            Event event,
            Snapshot rules,
            Map<String, @Nullable Object> outputs,
            Function<String, Previews.Executor> executors) {
        this.route = route;
        this.event = event;
        this.rules = rules;
        this.outputs = outputs;
        this.executors = executors;
    }

    List<Preview> run() {
        long now = event.receivedAt().toEpochMilli();
        Decision arrival = Engine.decide(Subject.arriving(REF, event), rules, Circuit.CLOSED, Input.ARRIVED, now);
        arrival.notes().forEach(note -> note(note.task(), note.attempt()));
        arrival.added().forEach(this::follow);
        return route.actions().stream()
                .map(action -> Optional.ofNullable(previews.get(action.name())).orElseGet(() -> blocked(action)))
                .toList();
    }

    /** Runs a delivery when it is due, and then all that follows from it. */
    private void follow(Delivery delivery) {
        if (!delivery.state().isPending()) {
            return;
        }
        Preconditions.checkState(!delivery.state().isResting(), "a preview's rules parked %s", delivery.task());
        Delivery leased = delivery.in(State.LEASED, delivery.reason(), delivery.dueAt());
        Decision due = decide(leased, Input.DUE);
        PlannedCall call = due.call();
        Change change = call == null ? withoutCall(leased, due.change()) : call(leased, call);
        change.skipped().forEach(note -> note(note.task(), note.attempt()));
        change.after().forEach(this::follow);
    }

    private Change call(Delivery delivery, PlannedCall call) {
        Task task = delivery.task();
        try {
            Optional<String> doubt = doubt(task);
            previews.put(
                    task.action(),
                    doubt.isPresent() ? depends(task, doubt.get()) : sends(executors.apply(task.executor()), call));
            return succeed(delivery);
        } catch (TemplateException e) {
            return needsOutput(task, e.expression())
                    ? succeed(delivery)
                    : fail(delivery, CallResult.Kind.NOT_SENT, CallResult.TEMPLATE_FAILED, e);
        } catch (RefusedException e) {
            return fail(delivery, CallResult.Kind.REFUSED, e.reason(), e);
        }
    }

    private Change withoutCall(Delivery delivery, Change change) {
        Attempt attempt = change.attempt();
        if (attempt == null) {
            return change;
        }
        Optional<TemplateException> cause = outputsKnown || !attempt.reason().equals(CallResult.TEMPLATE_FAILED)
                ? Optional.empty()
                : failedTemplate(delivery);
        if (cause.isEmpty()) {
            note(delivery.task(), attempt);
        } else if (needsOutput(delivery.task(), cause.get().expression())) {
            return succeed(delivery);
        } else {
            fails(delivery.task(), String.valueOf(cause.get().getMessage()));
        }
        return change;
    }

    /** The engine has said that a template failed, but not which. */
    private Optional<TemplateException> failedTemplate(Delivery delivery) {
        Scope scope = delivery.progress().in(Scope.of(event).forCall(delivery.idempotencyKey()));
        Action action = action(delivery.task());
        try {
            if (action.applies(scope)) {
                var unusedTime = action.notBefore(scope);
                var unusedBody = action.body(scope);
            }
            return Optional.empty();
        } catch (TemplateException e) {
            return Optional.of(e);
        }
    }

    private Change succeed(Delivery delivery) {
        String action = delivery.task().action();
        boolean supposed = outputs.containsKey(action);
        ExecutorPreview executor = executors.apply(delivery.executor()).preview();
        // Actions that run side by side see nothing of each other.
        outputsKnown &= supposed || !route.isChain();
        CallResult result = supposed
                ? SupposedAnswer.orOutput(outputs.get(action)).resultAt(executor)
                : CallResult.of(CallResult.Kind.SUCCEEDED, "", UNKNOWN_OUTPUT);
        if (result.kind() == CallResult.Kind.SUCCEEDED) {
            return end(delivery, result);
        }
        // The target would say the same to every retry.
        fails(delivery.task(), result.message());
        return end(
                delivery,
                CallResult.of(CallResult.Kind.REFUSED, result.reason(), result.output())
                        .with(result.response()));
    }

    private Change fail(Delivery delivery, CallResult.Kind kind, String reason, RuntimeException cause) {
        String message = String.valueOf(cause.getMessage());
        fails(delivery.task(), message);
        return end(delivery, new CallResult(kind, reason, message, NOTHING, NOTHING, Duration.ZERO, 1));
    }

    private Change end(Delivery delivery, CallResult result) {
        return decide(delivery, new Input.CallEnded(null, result, delivery.dueAt()))
                .change();
    }

    private Decision decide(Delivery delivery, Input input) {
        return Engine.decide(Subject.of(delivery, () -> event), rules, Circuit.CLOSED, input, delivery.dueAt());
    }

    /** Notes what the engine decided without a call. */
    private void note(Task task, Attempt attempt) {
        String when = requireNonNullElse(action(task).spec().when(), "");
        if (attempt.outcome() != Attempt.Outcome.SKIPPED) {
            fails(task, attempt.message());
        } else if (needsOutput(task, when)) {
            perhapsSkipped.add(task.action());
        } else {
            previews.put(task.action(), without(task, Result.skipped, "when is false: " + when.strip()));
        }
    }

    /** Whether the expression may have lacked an output that was not given. If so, that is the action's preview. */
    private boolean needsOutput(Task task, String expression) {
        boolean needs = !outputsKnown && READS_STEPS.matcher(expression).find();
        if (needs) {
            previews.put(task.action(), depends(task, expression));
        }
        return needs;
    }

    /** A step that the action reads, and that may not have been skipped after all. */
    private Optional<String> doubt(Task task) {
        return perhapsSkipped.stream()
                .filter(name -> Pattern.compile("steps(\\.|\\[)\\W*" + Pattern.quote(name) + "\\b")
                        .matcher(Specs.tree(action(task).spec()).toString())
                        .find())
                .findFirst()
                .map(name -> "steps." + name);
    }

    private void fails(Task task, String message) {
        lastFailed = task.action();
        previews.put(task.action(), without(task, Result.fails, message));
    }

    static Preview sends(Previews.Executor executor, PlannedCall call) {
        Task task = call.step().task();
        ExecutorPreview.Request request = executor.preview()
                .render(new PreviewCall(
                        task.executor(),
                        call.scope(),
                        call.step().action().params(call.step().task().fallback()),
                        call.body(),
                        call.step().action().text(),
                        call.step().action().json(),
                        call.idempotencyKey()));

        Body body = request.body();
        return new Preview(
                task.action(),
                task.executor(),
                executor.kind(),
                Result.sends,
                executor.waits().isEmpty() ? start(call) : executor.waits(),
                request.method(),
                request.url(),
                request.headers(),
                request.params(),
                body == null ? null : body.contentType(),
                body == null ? null : body.asText(),
                call.scope().event().body().equals(body));
    }

    private static String start(PlannedCall call) {
        Action action = call.step().action();
        return Stream.concat(
                        Stream.ofNullable(action.spec().delay()).map(delay -> "after " + delay),
                        action.notBefore(call.scope()).stream().map(time -> "not before " + time))
                .collect(Collectors.joining(", and "));
    }

    private Preview depends(Task task, String expression) {
        return without(task, Result.depends, expression.strip() + " needs the output of an earlier action");
    }

    private Preview blocked(Action action) {
        var task = new Task(route.name(), action.name(), route.executorOf(action), false);
        return without(task, Result.blocked, "the action " + lastFailed + " fails before it");
    }

    private Preview without(Task task, Result result, String reason) {
        return Preview.without(
                task.action(), task.executor(), executors.apply(task.executor()).kind(), result, reason);
    }

    private Action action(Task task) {
        return route.action(task.action()).orElseThrow();
    }
}
