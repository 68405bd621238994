package io.hermes.runtime.deliver;

import io.hermes.crds.Durations;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.event.Event;
import io.hermes.rules.match.Route;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.store.Lease;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Decides what follows when something has happened to a leased delivery. */
final class Aftermath {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(6);

    private static final int OUTPUT_KEPT = 16 << 10;

    private final Policy policy;
    private final Step step;
    private final Event event;
    private final Delivery delivery;
    private final long now;

    Aftermath(Policy policy, Step step, Lease lease, long now) {
        this.policy = policy;
        this.step = step;
        this.event = lease.event();
        this.delivery = lease.delivery();
        this.now = now;
    }

    /**
     * A call has ended.
     *
     * @param circuitOpenedAt 0 while the circuit is closed
     * @param chance from 0 to 1, for jitter
     */
    Change ofCall(Outcome outcome, long startedAt, long circuitOpenedAt, double chance) {
        Function<Attempt.Outcome, Attempt> attempt = ended -> new Attempt(
                ended,
                delivery.tries().attempts() + 1,
                startedAt,
                now - startedAt,
                outcome.reason(),
                outcome.message(),
                kept(outcome));
        if (outcome.kind() == Outcome.Kind.SUCCEEDED) {
            return finish(attempt.apply(Attempt.Outcome.SUCCEEDED));
        }
        Delivery.Tries tries = delivery.tries().afterAttempt(circuitOpenedAt == 0);
        if (outcome.kind() == Outcome.Kind.FAILED) {
            Attempt refusal = attempt.apply(Attempt.Outcome.FAILED);
            // The target may have cached its refusal under the key, so a replay needs another.
            return outcome.reason().equals(Outcome.TEMPLATE_FAILED)
                    ? die(tries, refusal)
                    : giveUp(tries.withNewKey(), refusal);
        }
        if (circuitOpenedAt == 0
                ? tries.failures() > step.maxRetries()
                : step.fallback().isPresent()) {
            return giveUp(tries, attempt.apply(Attempt.Outcome.FAILED));
        }
        long wait = step.retryDelayMillis(tries.failures(), chance);
        if (circuitOpenedAt != 0) {
            wait = Math.min(
                    wait,
                    Durations.parse(step.executor().circuitBreaker().probeInterval())
                            .toMillis());
        }
        long asked = Collections.min(List.of(outcome.retryAfter(), LONGEST_RETRY_AFTER))
                .toMillis();
        return retry(tries, Math.max(wait, asked), attempt.apply(Attempt.Outcome.RETRY));
    }

    /** Its last owner vanished. That counts as a failure, or an event that crashes its pod would loop. */
    Change ofExpiredLease(double chance) {
        Delivery.Tries tries = delivery.tries().afterAttempt(true);
        Function<Attempt.Outcome, Attempt> attempt = ended -> new Attempt(
                ended,
                tries.attempts(),
                now,
                0,
                Delivery.LEASE_EXPIRED,
                "the pod or consumer that held this delivery did not say in time how it ended",
                new byte[0]);
        if (tries.failures() > step.maxRetries()) {
            return giveUp(tries, attempt.apply(Attempt.Outcome.FAILED));
        }
        // Spreading later retries parts the event that causes crashes from those that ran beside it.
        long wait = tries.failures() == 1 ? 0 : step.retryDelayMillis(tries.failures(), chance);
        return new Change(delivery, List.of(again(tries, "", wait)), attempt.apply(Attempt.Outcome.RETRY));
    }

    Change ofSkip() {
        return finish(Attempt.note(
                Attempt.Outcome.SKIPPED,
                now,
                "WhenFalse",
                "when: " + step.action().spec().when()));
    }

    /** It cannot or may no longer be tried. */
    Change ofDeath(String reason, String message) {
        return die(delivery.tries(), Attempt.note(Attempt.Outcome.FAILED, now, reason, message));
    }

    /** A chain's later actions may read all of an answer. For people, its start is enough. */
    private byte[] kept(Outcome outcome) {
        boolean mayBeRead = outcome.kind() == Outcome.Kind.SUCCEEDED
                && step.route().actions().size() > 1;
        return mayBeRead || outcome.output().length <= OUTPUT_KEPT
                ? outcome.output()
                : Arrays.copyOf(outcome.output(), OUTPUT_KEPT);
    }

    private Change finish(Attempt attempt) {
        return new Change(delivery, next(attempt).stream().toList(), attempt);
    }

    private Change retry(Delivery.Tries tries, long wait, Attempt attempt) {
        return new Change(delivery, List.of(again(tries, attempt.reason(), wait)), attempt);
    }

    private Delivery again(Delivery.Tries tries, String reason, long wait) {
        long dueAt = Math.min(now + wait, step.expiresAt(delivery));
        return delivery.with(tries).in(State.READY, reason, dueAt).dueAt(dueAt, now);
    }

    private Change giveUp(Delivery.Tries tries, Attempt attempt) {
        return step.fallback()
                .map(fallback ->
                        delivery.with(fallback).with(tries.withFreshRetries()).in(State.READY, "", now))
                .map(moved -> new Change(delivery, List.of(policy.put(moved, now, now)), attempt))
                .orElseGet(() -> die(tries, attempt));
    }

    private Change die(Delivery.Tries tries, Attempt attempt) {
        Delivery dead = delivery.with(tries).in(State.DEAD, attempt.reason(), now);
        if (!step.action().spec().continueOnFailure()) {
            return new Change(delivery, List.of(step.deadLetterBlocksKey() ? dead : dead.outOfLine()), attempt);
        }
        // The chain goes on without it. A replay then runs this action alone, with the steps that it saw.
        Delivery aside = dead.outOfLine()
                .withSteps(
                        delivery.steps() == null
                                ? null
                                : Steps.of(delivery.steps()).ended().bytes());
        return new Change(
                delivery,
                next(attempt)
                        .map(next -> List.of(aside.shared(), next.shared()))
                        .orElse(List.of(aside)),
                attempt);
    }

    private Optional<Delivery> next(Attempt last) {
        Route route = policy.routes().getOrDefault(step.route().name(), step.route());
        String action = delivery.task().action();
        boolean isOnlyAction =
                route.actions().size() == 1 && route.action(action).isPresent();
        if (delivery.steps() == null || isOnlyAction) {
            return Optional.empty();
        }
        Steps steps = Steps.of(delivery.steps());
        if (steps.hasEnded()) {
            return Optional.empty();
        }
        return new Planner(policy, event, now)
                .next(
                        delivery.origin(),
                        route,
                        steps.plus(action, last.outcome(), last.output()),
                        delivery.tries().replay())
                .map(next -> next.withTurn(delivery.turn()));
    }
}
