package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Step;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.observe.Telemetry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call to an executor that is under way, for one delivery or a batch. */
final class InFlightCall {
    /** One delivery in the call. */
    record Member(HeldLease held, Step step, Call call, Telemetry.Span span) {}

    final RunningExecutor executor;
    final List<Member> members;

    /** Deliveries that needed no call, but are recorded with the members that have their ordering keys. */
    final List<Ending> uncalled;

    final long startedAt;

    private final Duration timeout;
    private final long deadlineNanos;
    private final CompletableFuture<List<Outcome>> result;
    private final @Nullable RunStart runStart;
    private @Nullable Outcome abortedAs;

    InFlightCall(
            RunningExecutor executor,
            List<Member> members,
            List<Ending> uncalled,
            long now,
            DeliveryServices services) {
        this.executor = executor;
        this.members = members;
        this.uncalled = uncalled;
        startedAt = now;
        List<Call> calls = members.stream().map(Member::call).toList();
        timeout = Call.longestTimeout(calls);
        deadlineNanos = System.nanoTime() + timeout.toNanos();
        runStart =
                executor.runner == null ? null : new RunStart(executor.runner, executor.spec, members.get(0), services);
        result = execute(calls);
    }

    private CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        try {
            return runStart != null
                    ? runStart.begin()
                    : requireNonNull(executor.executor.execute(calls), "the executor gave no future");
        } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    Delivery first() {
        return members.get(0).held().delivery();
    }

    /** What the engine is told of a member, given the result of its outcome. */
    Input ending(Member member, CallResult ended) {
        Input unfinished = runStart == null ? null : runStart.input().orElse(null);
        return unfinished != null ? unfinished : new Input.CallEnded(member.step(), ended, startedAt);
    }

    /** Runs the task, on any thread, once {@link #outcomes} can be read. */
    void whenEnded(Runnable task) {
        var unused = result.whenComplete((outcomes, failure) -> task.run());
    }

    /** Whether it ended at once, because no request could be made of it. */
    boolean sentNothing() {
        return result.isDone()
                && outcomes().stream().allMatch(outcome -> CallResults.kind(outcome) == CallResult.Kind.NOT_SENT);
    }

    /** Gives one outcome for each member, whatever the executor did. */
    List<Outcome> outcomes() {
        Outcome forAll;
        try {
            List<Outcome> outcomes = result.join();
            if (outcomes != null
                    && outcomes.size() == members.size()
                    && outcomes.stream().allMatch(Objects::nonNull)) {
                return outcomes;
            }
            forAll = Outcome.retry("ExecutorError", "the executor did not give one outcome for each call");
        } catch (RuntimeException e) {
            forAll = abortedAs != null ? abortedAs : explain(Throwables.getRootCause(e));
        }
        return Collections.nCopies(members.size(), forAll);
    }

    private static Outcome explain(Throwable cause) {
        return cause instanceof TemplateException template
                ? Outcome.failed(template)
                : Outcome.retry("ExecutorError", cause.toString());
    }

    /** Stops the call if its time is up, if a lease is about to end, or if nobody wants it any more. */
    void check(long now) {
        // A target that has answered is not late while Hermes waits for the memory to read that.
        long waited = members.stream()
                .mapToLong(member -> member.held().waitedForRoomNanos())
                .sum();
        if (System.nanoTime() - waited - deadlineNanos >= 0) {
            abort(Outcome.unreachable("Timeout", "no answer within " + timeout.toMillis() + "ms"));
        } else if (members.stream().allMatch(member -> member.held().isRevoked())
                || members.stream()
                        .anyMatch(member ->
                                !member.held().isRevoked() && !member.held().isSafe(now))) {
            abort(Outcome.retry(
                    CallResults.INTERRUPTED, "stopped, because its lease was cancelled or could not be renewed"));
        }
    }

    void abort(Outcome outcome) {
        abortedAs = outcome;
        result.cancel(true);
    }
}
