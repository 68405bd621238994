package io.hermes.rules.engine;

import io.hermes.crds.Durations;
import io.hermes.crds.executor.CircuitBreaker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * One pod's circuit breaker for one version of an executor. It is for one thread, and reads no clock.
 *
 * <p>Failures can be the events' fault, so it trusts a delivery that has not failed over one that has. While the events
 * may be the cause, as with errors and a few timeouts, only retries are held back. Once the target is known to be down,
 * single probes go through at growing intervals, and a retry does not delay the next untried delivery.
 */
public final class Breaker {
    private static final int WINDOW = 20;
    private static final long FIRST_PROBE_MILLIS = 1_000;
    // At a high rate a few failures in a row are chance, so they must also have lasted.
    private static final long SILENCE_MILLIS = 1_000;
    private static final long STALE_MILLIS = Duration.ofMinutes(10).toMillis();

    /** One call in the window, with its events if it failed. */
    private record Sample(Set<UUID> events, CallResult.Kind kind) {
        boolean failed() {
            return isFailure(kind);
        }
    }

    /** When the next probe of one sort may start. */
    private final class Backoff {
        private long at;
        private long wait;

        void failed(long now) {
            // Calls that were under way together count as one.
            if (now >= at) {
                wait = Math.min(Math.max(FIRST_PROBE_MILLIS, 2 * wait), probeInterval);
                at = now + wait;
            }
        }
    }

    private final CircuitBreaker settings;
    private final long probeInterval;
    private final List<Sample> window = new ArrayList<>(WINDOW);
    private Backoff untried = new Backoff();
    private Backoff retries = new Backoff();
    private int unansweredInARow;
    private long answeredAt;
    private long succeededAt;
    private long failedAt;
    private long openedAt;
    private boolean down;
    private int underWay;
    private int retriesUnderWay;
    private int resumed = Integer.MAX_VALUE;

    public Breaker(CircuitBreaker settings) {
        this.settings = settings;
        probeInterval = Durations.parse(settings.probeInterval()).toMillis();
    }

    public Circuit circuit(long now) {
        if (openedAt != 0 && underWay == 0 && now - failedAt > Math.max(STALE_MILLIS, 2 * probeInterval)) {
            close(); // Nothing has been tried for so long that the failures say nothing about now.
        }
        if (openedAt == 0) {
            return Circuit.CLOSED;
        }
        boolean admitsRetry = (down ? underWay : retriesUnderWay) == 0 && now >= retries.at;
        boolean admitsUntried = !down || (underWay == retriesUnderWay && now >= untried.at);
        return new Circuit(openedAt, failedAt, down, admitsUntried, admitsRetry);
    }

    /** When the open circuit next lets a retry through. */
    public long probeAt() {
        return retries.at;
    }

    /** How many calls may be under way. After the circuit has closed, each success allows one more. */
    public int limit(int concurrency) {
        return Math.min(concurrency, openedAt == 0 ? resumed : down ? 1 + Math.min(1, retriesUnderWay) : concurrency);
    }

    /** A call begins, with this delivery first in it. */
    public void started(Delivery first) {
        underWay++;
        retriesUnderWay += first.isUntried() ? 0 : 1;
    }

    /** A call has ended, and this was the best result among its deliveries. */
    public void ended(List<Delivery> call, CallResult.Kind best, long now) {
        Delivery first = call.get(0);
        underWay--;
        retriesUnderWay -= first.isUntried() ? 0 : 1;
        if (best == CallResult.Kind.NOT_SENT || best == CallResult.Kind.INTERRUPTED) {
            return;
        }
        boolean answered = best != CallResult.Kind.NO_ANSWER && best != CallResult.Kind.NO_CONNECTION;
        if (answered) {
            unansweredInARow = 0;
            answeredAt = now;
        }
        if (!isFailure(best)) {
            succeeded(new Sample(Set.of(), best), now);
            return;
        }
        var sample = new Sample(call.stream().map(Delivery::event).collect(Collectors.toSet()), best);
        failedAt = now;
        if (best == CallResult.Kind.NO_CONNECTION || (hasNewCause(sample) && !failedAmongSuccesses(first))) {
            remember(sample);
            if (!answered) {
                // Its earlier attempts may have found no connection from other pods.
                boolean unseen = best == CallResult.Kind.NO_CONNECTION
                        && answeredAt < first.origin().at();
                unansweredInARow =
                        Math.max(unansweredInARow, unseen ? first.tries().failures() : 0) + 1;
            }
        }
        judge(first, best, now);
    }

    private void succeeded(Sample sample, long now) {
        succeededAt = now;
        if (openedAt != 0) {
            close();
        } else {
            remember(sample);
            resumed += resumed < Integer.MAX_VALUE ? 1 : 0;
        }
    }

    private static boolean isFailure(CallResult.Kind kind) {
        return kind.compareTo(CallResult.Kind.ERROR) >= 0;
    }

    /**
     * One event counts once, whatever batches it fails. As a failed batch is halved, its smaller parts take its place,
     * so that the others can count too.
     */
    private boolean hasNewCause(Sample failure) {
        List<Sample> related = window.stream()
                .filter(seen -> !Collections.disjoint(seen.events(), failure.events()))
                .toList();
        if (related.size() == 1
                && failure.events().size() < related.get(0).events().size()) {
            window.set(window.indexOf(related.get(0)), failure);
        }
        return related.isEmpty();
    }

    private boolean failedAmongSuccesses(Delivery delivery) {
        return !delivery.isUntried() && succeededAt >= delivery.origin().at();
    }

    private void judge(Delivery first, CallResult.Kind kind, long now) {
        boolean silent = unansweredInARow >= settings.consecutiveFailures() && now - answeredAt >= SILENCE_MILLIS;
        boolean failsOften = window.size() == WINDOW
                && window.stream().filter(Sample::failed).count() * 100
                        >= (long) WINDOW * settings.failureRatePercent();
        if (openedAt == 0 && settings.enabled() && (silent || failsOften)) {
            openedAt = now;
        }
        if (openedAt != 0) {
            // One event can cause a timeout, so a few of those do not show that the next event would fail too.
            boolean provedSilent = silent && (kind == CallResult.Kind.NO_CONNECTION || unansweredInARow >= WINDOW);
            down = kind != CallResult.Kind.ERROR && (down || provedSilent || mostlyUnavailable());
            retries.failed(now);
            if (down && (first.isUntried() || kind == CallResult.Kind.NO_CONNECTION)) {
                untried.failed(now);
                // So a probe that is open to a retry is open to any delivery.
                retries.at = Math.max(retries.at, untried.at);
            }
        }
    }

    /** Whether most failures are of a kind that no event can cause. */
    private boolean mostlyUnavailable() {
        long unavailable = window.stream()
                .map(Sample::kind)
                .filter(kind -> kind == CallResult.Kind.THROTTLED || kind == CallResult.Kind.NO_CONNECTION)
                .count();
        return 2 * unavailable > window.stream().filter(Sample::failed).count();
    }

    private void remember(Sample sample) {
        if (window.size() == WINDOW) {
            window.remove(0);
        }
        window.add(sample);
    }

    private void close() {
        resumed = down ? 2 : Integer.MAX_VALUE;
        openedAt = 0;
        down = false;
        unansweredInARow = 0;
        window.clear();
        untried = new Backoff();
        retries = new Backoff();
    }
}
