package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.time.Duration;
import java.util.Collection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something outside Hermes that one attempt starts and then waits for, such as a Job. It is on record from before it is
 * started until it has ended or been stopped. Its delivery meanwhile holds no lease.
 *
 * <p>A run belongs to the pending delivery that has its {@linkplain #idOf id}. One that belongs to none is stopped, so
 * whatever ends or moves a delivery, in any pod and across any crash, also ends its run.
 *
 * @param queue that of its delivery's ordering key
 * @param startedAt when an attempt last set out to start it
 * @param confirmed whether it is known to have started
 * @param stopping whether it has been found to belong to no delivery, which is final
 * @param state a word for people, which holds no event data
 */
public record Run(
        String id,
        UUID event,
        Task task,
        @Nullable Long queue,
        Target target,
        long startedAt,
        long deadline,
        boolean confirmed,
        boolean stopping,
        String state) {
    /** The reason on a scheduled delivery that waits for its run. */
    public static final String RUNNING = "Running";

    /** In the message of an attempt, what stands between how its run ended and the end of that run's log. */
    public static final String LOG_FOLLOWS = " The end of its log:\n";

    /** For this long, a request to start it that got no answer may still take effect. */
    public static final long DOUBT_MILLIS = 20_000;

    private static final BaseEncoding LETTERS = BaseEncoding.base32().lowerCase();
    private static final int ID_LENGTH = 12;

    /**
     * What runs.
     *
     * @param name may hold event data
     * @param address whatever else its executor needs to find it
     */
    public record Target(String kind, String name, String address) {}

    /** What a look at a run found. */
    public enum Phase {
        RUNNING,
        SUCCEEDED,
        FAILED,
        ABSENT,
        /** The look failed. */
        UNKNOWN
    }

    /** Whether a run may start. */
    public enum Admission {
        NEW,
        /** An earlier attempt may have started it, so starting it must find what that one made. */
        IN_DOUBT,
        ALREADY_RUNNING,
        /** Its executor has as many runs as its {@code concurrency} allows. */
        FULL,
        /** The run before it, of the same action or ordering key, is not gone yet. */
        BEHIND
    }

    public static Run of(Delivery delivery, Target target, long now, Duration timeout) {
        Delivery.Order order = delivery.order();
        return new Run(
                idOf(delivery),
                delivery.event(),
                delivery.task().on(delivery.executor(), false),
                order == null || order.isForBroker() ? null : order.queue(),
                target,
                now,
                now + timeout.toMillis(),
                false,
                false,
                "Starting");
    }

    /** The same for each attempt until a run has failed, or a person has replayed the delivery. */
    public static String idOf(Delivery delivery) {
        return idOf(delivery.idempotencyKey() + "/" + delivery.executor() + "/"
                + delivery.origin().at());
    }

    /** Letters and digits that fit any name. */
    public static String idOf(String key) {
        return LETTERS.encode(Hashing.sha256().hashString(key, UTF_8).asBytes()).substring(0, ID_LENGTH);
    }

    /** Judges it against all runs that are on record, in all pods. */
    public Admission admission(Collection<Run> open, int concurrency) {
        Run same =
                open.stream().filter(other -> other.id.equals(id)).findFirst().orElse(null);
        if (same != null) {
            if (same.confirmed && !same.stopping) {
                return Admission.ALREADY_RUNNING;
            }
            // If an edit has renamed what may have started, a look will find that or give it up.
            return same.stopping || !same.target.equals(target) ? Admission.BEHIND : Admission.IN_DOUBT;
        } else if (open.stream().anyMatch(this::mustFollow)) {
            return Admission.BEHIND;
        }
        long taken = open.stream()
                .filter(other -> other.task.executor().equals(task.executor()))
                .count();
        return taken < concurrency ? Admission.NEW : Admission.FULL;
    }

    private boolean mustFollow(Run other) {
        boolean sameKey = queue != null && queue.equals(other.queue);
        if (!other.event.equals(event)) {
            return sameKey;
        }
        // A reroute may have given the action to another route since.
        return other.task.action().equals(task.action())
                && (other.task.route().equals(task.route()) || sameKey || other.stopping);
    }

    /** Whether a look that began at this time and found this leaves nothing to follow or to stop. */
    public boolean isOver(Phase found, long lookedAt) {
        return switch (found) {
            case SUCCEEDED, FAILED -> true;
            case ABSENT -> confirmed || lookedAt >= startedAt + DOUBT_MILLIS;
            case RUNNING, UNKNOWN -> false;
        };
    }

    /** When it must have ended: at its timeout, or when the rules in force let its delivery expire. */
    public long endBy(Delivery delivery, Snapshot rules, long now) {
        Step step = rules.isBehind(delivery, now)
                ? null
                : new Placement(rules, now).find(delivery.task()).step();
        return step == null ? deadline : Math.min(deadline, step.expiresAt(delivery));
    }

    /** When Hermes gives up on one that it can neither see nor stop. */
    public long lostAt(Snapshot rules) {
        return deadline + Placement.maxAge(rules.rules(), task.executor()).toMillis();
    }

    public Run confirmedAs(String seen) {
        return new Run(id, event, task, queue, target, startedAt, deadline, true, stopping, seen);
    }

    public Run abandoned() {
        return new Run(id, event, task, queue, target, startedAt, deadline, confirmed, true, state);
    }
}
