package io.hermes.runtime.deliver;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.CircuitBreaker;
import io.hermes.rules.engine.Delivery;
import io.hermes.runtime.execute.Outcome;
import java.util.ArrayDeque;
import java.util.UUID;

/**
 * One pod's circuit breaker for one executor. Open, it lets single probes through at growing intervals. After a probe
 * succeeds, each success allows one more call at a time.
 */
final class Breaker {
    private static final int WINDOW = 20;
    private static final long FIRST_PROBE_MILLIS = 1_000;
    // At a high rate a few failures in a row are chance, so the streak must also have lasted.
    private static final long SILENCE_MILLIS = 1_000;

    private record Result(UUID event, boolean failed) {}

    private final ArrayDeque<Result> window = new ArrayDeque<>(WINDOW);
    private int unreachableInARow;
    private long lastAnswerAt;
    private volatile long openedAt;
    private volatile long probeAt;
    private long probeWait;
    private int resumed = Integer.MAX_VALUE;

    boolean isOpen() {
        return openedAt != 0;
    }

    /** When it opened, or 0 while it is closed. */
    long openedAt() {
        return openedAt;
    }

    long probeAt() {
        return probeAt;
    }

    /** How many calls may be under way now. */
    int limit(int concurrency, long now) {
        if (isOpen()) {
            return now >= probeAt ? 1 : 0;
        }
        return Math.min(concurrency, resumed);
    }

    /** The executor was edited, which may be the cure. */
    void reconsider(CircuitBreaker settings) {
        probeAt = 0;
        if (!settings.enabled()) {
            openedAt = 0;
            resumed = Integer.MAX_VALUE;
        }
    }

    /** Records how a call ended, and tells whether that opened the circuit. */
    boolean record(Outcome.Kind outcome, Delivery delivery, CircuitBreaker settings, long now) {
        boolean failed = outcome == Outcome.Kind.RETRY || outcome == Outcome.Kind.UNREACHABLE;
        if (outcome == Outcome.Kind.UNREACHABLE) {
            // Its earlier attempts may have failed on other pods.
            int elsewhere =
                    lastAnswerAt < delivery.origin().at() ? delivery.tries().failures() : 0;
            unreachableInARow = Math.max(unreachableInARow, elsewhere) + 1;
        } else {
            unreachableInARow = 0;
            lastAnswerAt = now;
        }
        if (isOpen()) {
            afterProbe(failed, settings, now);
            return false;
        }
        remember(new Result(delivery.event(), failed));
        if (!failed) {
            resumed += resumed < Integer.MAX_VALUE ? 1 : 0;
            return false;
        }
        boolean down = unreachableInARow >= settings.consecutiveFailures() && now - lastAnswerAt >= SILENCE_MILLIS;
        if (settings.enabled() && (down || failsOften(settings))) {
            openedAt = now;
            probeWait = Math.min(FIRST_PROBE_MILLIS, longestWait(settings));
            probeAt = now + probeWait;
            return true;
        }
        return false;
    }

    private void afterProbe(boolean failed, CircuitBreaker settings, long now) {
        if (!failed) {
            openedAt = 0;
            resumed = 2;
            window.clear();
        } else if (now >= probeAt) {
            probeWait = Math.min(probeWait * 2, longestWait(settings));
            probeAt = now + probeWait;
        }
    }

    /** One event that keeps failing counts once: it says nothing about the target. */
    private void remember(Result result) {
        if (!result.failed() || !window.contains(result)) {
            if (window.size() == WINDOW) {
                window.removeFirst();
            }
            window.addLast(result);
        }
    }

    private boolean failsOften(CircuitBreaker settings) {
        return window.size() == WINDOW
                && window.stream().filter(Result::failed).count() * 100
                        >= (long) WINDOW * settings.failureRatePercent();
    }

    private static long longestWait(CircuitBreaker settings) {
        return Durations.parse(settings.probeInterval()).toMillis();
    }
}
