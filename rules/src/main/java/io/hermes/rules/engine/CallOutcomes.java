package io.hermes.rules.engine;

import io.hermes.rules.event.Response;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides what follows a call: the next action, a retry, a smaller batch, the fallback or a dead letter. */
final class CallOutcomes {
    private static final long LONGEST_RETRY_AFTER_MILLIS = Duration.ofHours(6).toMillis();

    private static final long SHORTEST_WAIT_OUT_MILLIS = 1_000;
    // Each delivery of a batch gets a copy of the answer.
    private static final long LARGEST_SHARED_ANSWERS = 8 << 20;

    private final Transitions transitions;
    private final Circuit circuit;
    private final Delivery delivery;
    private final long now;
    private final byte @Nullable [] wholeAnswer;
    private final @Nullable Response response;

    CallOutcomes(Transitions transitions, Circuit circuit) {
        this(transitions, circuit, new byte[0], null);
    }

    private CallOutcomes(
            Transitions transitions, Circuit circuit, byte @Nullable [] wholeAnswer, @Nullable Response response) {
        this.response = response;
        this.wholeAnswer = wholeAnswer;
        this.transitions = transitions;
        this.circuit = circuit;
        delivery = transitions.delivery();
        now = transitions.placement().now();
    }

    Change after(Input.CallEnded call) {
        Step current = transitions.isBehind()
                ? null
                : transitions.placement().find(delivery.task()).step();
        // What an executor answered is judged by that executor's settings, even if the action now names another.
        Step step = current != null && (call.step() == null || current.task().equals(delivery.task()))
                ? current
                : call.step();
        var outcomes = new CallOutcomes(
                step == null ? transitions : transitions.orBy(step.route()),
                circuit,
                wholeAnswer(call.result()),
                call.result().response());
        return call.result().kind() == CallResult.Kind.SUCCEEDED
                ? outcomes.success(call)
                : outcomes.failure(call, step);
    }

    private Change success(Input.CallEnded call) {
        CallResult result = call.result();
        boolean whole = wholeAnswer != null;
        // A reroute reads answers from the history, so it must know which of those are not as they came.
        byte[] kept = whole && result.sharedBy() == 1 && transitions.mayBeRead() ? result.shown() : start(result);
        boolean same = Arrays.equals(kept, wholeAnswer);
        String message = response == null || !transitions.mayBeRead()
                ? ""
                : ResponseText.write(response, result.sharedBy() == 1 ? transitions.headersRead() : Set.of());
        Attempt attempt = attempt(call, Attempt.Outcome.SUCCEEDED, same ? "" : Attempt.ANSWER_NOT_WHOLE, message, kept);
        return transitions.finish(
                attempt,
                () -> FinishedStep.of(Attempt.Outcome.SUCCEEDED, wholeAnswer).with(response));
    }

    private Change failure(Input.CallEnded call, @Nullable Step step) {
        CallResult result = call.result();
        CallResult.Kind kind = result.kind();
        String message = kind == CallResult.Kind.NOT_SENT ? explain(result.message(), delivery) : result.message();
        Attempt retry = attempt(call, Attempt.Outcome.RETRY, result.reason(), message, start(result));
        Attempt last = attempt(call, Attempt.Outcome.FAILED, result.reason(), message, retry.output());
        Delivery uncounted = delivery.with(delivery.tries().afterAttempt(false));
        boolean isFinal = kind == CallResult.Kind.REFUSED || kind == CallResult.Kind.NOT_SENT;
        if (kind == CallResult.Kind.INTERRUPTED) {
            return again(uncounted, step, 0, retry);
        }
        if (mayBeAnothersFault(result)) {
            // An error that outlasts one delay is no blip, so the search for its cause goes on at once.
            boolean failedBefore =
                    kind == CallResult.Kind.ERROR && delivery.batchLimit() != Carried.ANY && !circuit.isOpen();
            return inSmallerBatch(uncounted, step, result, isFinal || failedBefore, retry);
        }
        Delivery tried =
                delivery.with(delivery.tries().afterAttempt(isFinal || !(circuit.isOpen() || result.waitedOut())));
        if (kind == CallResult.Kind.NOT_SENT) {
            return transitions.die(tried, last, wholeAnswer, response);
        } else if (kind == CallResult.Kind.REFUSED) {
            return giveUp(tried.withNewKey(), step, last);
        } else if (step == null) {
            return again(tried, null, transitions.isBehind() ? Snapshot.LOOK_AGAIN_MILLIS : 0, retry);
        } else if (!circuit.isOpen() && result.waitedOut()) {
            return now - delivery.origin().at() > step.maxAgeMillis()
                    ? giveUp(tried, step, last)
                    : again(tried, step, Math.max(SHORTEST_WAIT_OUT_MILLIS, waitAfter(tried, step, result)), retry);
        } else if (!circuit.isOpen()) {
            return tried.tries().failures() > step.maxRetries()
                    ? giveUp(tried, step, last)
                    : again(tried, step, waitAfter(tried, step, result), retry);
        }
        return whileOpen(tried, step, result, retry, last);
    }

    /**
     * A follower goes again after the delivery that holds it up, and uses up no retry. That holds even if its target took
     * it, so that what the target gets last is what came last.
     */
    Change heldUp(Input.CallEnded call) {
        CallResult result = call.result();
        Attempt attempt = result.kind() == CallResult.Kind.SUCCEEDED
                ? attempt(
                        call,
                        Attempt.Outcome.RETRY,
                        "OutOfOrder",
                        "the target took it, but not an earlier event with its key, so it goes again after that one",
                        start(result))
                : attempt(call, Attempt.Outcome.RETRY, result.reason(), result.message(), start(result));
        Delivery tried = delivery.with(delivery.tries().afterAttempt(false));
        Delivery again = mayBeAnothersFault(result) ? halved(tried, result) : tried;
        return new Change(delivery, List.of(again.in(State.BLOCKED, attempt.reason(), delivery.dueAt())), attempt);
    }

    private static boolean mayBeAnothersFault(CallResult result) {
        return result.sharedBy() > 1
                && switch (result.kind()) {
                    case REFUSED, ERROR, NO_ANSWER, NOT_SENT -> true;
                    case SUCCEEDED, THROTTLED, NO_CONNECTION, INTERRUPTED -> false;
                };
    }

    private static Delivery halved(Delivery tried, CallResult result) {
        return tried.with(tried.carried().withBatchLimit((result.sharedBy() + 1) / 2));
    }

    /** Any of them may be the cause, so none is charged. Halving finds the bad ones in a few calls. */
    private Change inSmallerBatch(
            Delivery tried, @Nullable Step step, CallResult result, boolean atOnce, Attempt attempt) {
        return again(halved(tried, result), step, atOnce || step == null ? 0 : waitAfter(tried, step, result), attempt);
    }

    private Change whileOpen(Delivery tried, Step step, CallResult result, Attempt retry, Attempt last) {
        if (transitions.placement().usableFallback(step).isPresent()) {
            return giveUp(tried, step, last);
        }
        if (delivery.origin().at() < circuit.overdueBefore(step)) {
            return transitions.die(
                    tried,
                    last.because(Circuit.OPEN, Circuit.tooLong(step) + "; " + last.message()),
                    wholeAnswer,
                    response);
        }
        return again(tried, step, waitAfter(tried, step, result), retry);
    }

    /** Its last owner vanished. That counts as a failure, or an event that crashes its pod would loop. */
    Change afterExpiredLease(Step step) {
        Delivery tried = delivery.with(delivery.tries().afterAttempt(true));
        Function<Attempt.Outcome, Attempt> attempt = outcome -> new Attempt(
                outcome,
                tried.tries().attempts(),
                now,
                0,
                Delivery.LEASE_EXPIRED,
                "the pod or consumer that held this delivery did not say in time how it ended",
                new byte[0]);
        // A pod also holds deliveries that it has not begun, so losing one of its leases is never enough to give up.
        if (tried.tries().failures() > step.maxRetries() + (step.executor().queue() == null ? 1 : 0)) {
            return giveUp(tried, step, attempt.apply(Attempt.Outcome.FAILED));
        }
        // Spreading later retries parts the event that causes crashes from those that ran beside it.
        long wait = tried.tries().failures() == 1 ? 0 : step.retryDelayMillis(tried);
        Delivery waiting = tried.in(State.READY, "", now).dueAt(Math.min(now + wait, step.expiresAt(delivery)), now);
        return new Change(delivery, List.of(waiting), attempt.apply(Attempt.Outcome.RETRY));
    }

    private long waitAfter(Delivery tried, Step step, CallResult result) {
        long wait = step.retryDelayMillis(tried);
        if (circuit.isOpen() || result.waitedOut()) {
            wait = Math.min(
                    wait,
                    Step.duration(step.executor().circuitBreaker().probeInterval())
                            .toMillis());
        }
        return Math.max(wait, Math.min(result.retryAfter().toMillis(), LONGEST_RETRY_AFTER_MILLIS));
    }

    private Change again(Delivery tried, @Nullable Step step, long wait, Attempt attempt) {
        long dueAt = Math.min(now + wait, step == null ? Long.MAX_VALUE : step.expiresAt(delivery));
        return new Change(
                delivery, List.of(tried.in(State.READY, attempt.reason(), dueAt).dueAt(dueAt, now)), attempt);
    }

    private Change giveUp(Delivery tried, @Nullable Step step, Attempt attempt) {
        if (step == null && transitions.isBehind()) {
            // The newer rules may have a fallback, or let the chain go on.
            return again(tried, null, Snapshot.LOOK_AGAIN_MILLIS, attempt);
        }
        return Optional.ofNullable(step)
                .flatMap(Step::fallback)
                .map(fallback -> transitions.divert(tried, fallback, attempt))
                .orElseGet(() -> transitions.die(tried, attempt, wholeAnswer, response));
    }

    private Attempt attempt(
            Input.CallEnded call, Attempt.Outcome outcome, String reason, String message, byte[] output) {
        long startedAt = Math.min(call.startedAt(), now);
        return new Attempt(
                outcome, delivery.tries().attempts() + 1, startedAt, now - startedAt, reason, message, output);
    }

    /** The answer for later actions to read, or null if it was cut or is too large to pass on. */
    private static byte @Nullable [] wholeAnswer(CallResult result) {
        long length = result.output().length;
        return length <= CallResult.LARGEST_ANSWER && length * result.sharedBy() <= LARGEST_SHARED_ANSWERS
                ? result.output()
                : null;
    }

    /** For people, the start of an answer is enough. A batch's answer is about other events too, so none of it is kept. */
    private static byte[] start(CallResult result) {
        byte[] shown = result.sharedBy() > 1 ? new byte[0] : result.shown();
        return shown.length <= Attempt.ANSWER_SHOWN ? shown : Arrays.copyOf(shown, Attempt.ANSWER_SHOWN);
    }

    /** Adds to a template's failure the likely cause that the template cannot know. */
    static String explain(String failure, Delivery delivery) {
        if (failure.endsWith("no field \"response\"")) {
            return failure
                    + ". A step has a response only if an http executor's target answered it, and not if it was stored by a version"
                    + " without responses; write .?response to allow for that";
        }
        List<String> cut = delivery.progress().cutAnswers();
        return cut.isEmpty()
                ? failure
                : failure + ". The answer of " + String.join(" and ", cut)
                        + " is not there whole, so it has no output: an answer may have 1 MiB, and a batch's 8 MiB over"
                        + " all its deliveries. An answer also goes when an event that it may quote is erased, and a replay"
                        + " then asks for it again";
    }
}
