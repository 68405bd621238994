package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Route;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The delivery that stands for all of a route's actions while its event belongs to a {@link Group}. It is never sent.
 * A pending one is scheduled for a time that never comes, so only a decision about its group moves it.
 */
public final class Seat {
    // No action can have this name.
    public static final String ACTION = "(gather)";

    /** The reason while its group has not started. */
    public static final String GATHERING = "Gathering";

    /** The reason while the last member runs its group's actions. */
    public static final String GATHERED = "Gathered";

    /** The reason after a replay, a reroute or an edit, until it is decided where it belongs. */
    public static final String JOINING = "Joining";

    /** The reason on the members of a group that has waited in vain. */
    public static final String TIMEOUT = "GatherTimeout";

    /** Who has cancelled a group's actions, in their record, if it was for another member than the leader. */
    public static final String FOR_A_MEMBER = "a request about a member of its group";

    /** How a member's record starts when it has only shared its group's outcome. */
    public static final String WITH_ITS_GROUP = "with its group of ";

    private static final long NEVER = Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();
    // It carries these from its arrival to its commit, also through the spool, in place of a chain's steps.
    private static final String KEY = ".key";
    private static final String ORDERED = ".ordered";

    /** Names an event's part in a route, whichever deliveries stand for it. */
    public record Id(UUID event, String route) {
        public static Id of(Delivery delivery) {
            return new Id(delivery.event(), delivery.task().route());
        }

        public boolean includes(Delivery delivery) {
            return event.equals(delivery.event())
                    && route.equals(delivery.task().route());
        }
    }

    private Seat() {}

    public static boolean is(Task task) {
        return task.action().equals(ACTION);
    }

    public static boolean is(Delivery delivery) {
        return is(delivery.task());
    }

    /** Whether it is a seat that waits for this reason. */
    public static boolean is(Delivery delivery, String reason) {
        return is(delivery) && delivery.state().isPending() && delivery.reason().equals(reason);
    }

    /** Whether its route has {@code ordering}, so that no later event may overtake it. */
    public static boolean keepsOrder(Delivery delivery) {
        return is(delivery) && delivery.progress().has(ORDERED);
    }

    /** A seat that has yet to find its group. */
    static Delivery of(Delivery.Origin origin, Route route, int replay) {
        return of(origin, route.name(), route.executorOf(route.actions().get(0)), replay);
    }

    static Delivery of(Delivery.Origin origin, String route, String executor, int replay) {
        return new Delivery(
                origin,
                new Task(route, ACTION, executor, false),
                State.SCHEDULED,
                JOINING,
                NEVER,
                Delivery.Tries.none(replay),
                null,
                Progress.ALONE,
                0,
                null);
    }

    static Delivery waiting(Delivery seat, String reason) {
        return seat.in(State.SCHEDULED, reason, NEVER);
    }

    /** A person has asked for it again. */
    static Delivery revived(Delivery seat, long now) {
        return waiting(seat.with(seat.origin().restarted(now)), JOINING);
    }

    /**
     * The seat with its event's key, ready to join a group.
     *
     * @throws TemplateException if the event has no key
     */
    static Delivery keyed(Delivery seat, Route route, Scope scope) {
        ByteBuffer hash = ByteBuffer.wrap(Hashing.sha256()
                .hashString(route.name() + "\0" + route.gatherKey(scope), UTF_8)
                .asBytes());
        Map<String, FinishedStep> carried = new LinkedHashMap<>();
        carried.put(KEY, new FinishedStep(new UUID(hash.getLong(), hash.getLong()).toString(), null));
        if (route.spec().ordering() != null) {
            carried.put(ORDERED, new FinishedStep("", null));
        }
        return waiting(seat.with(Progress.START.withSteps(carried, true)), GATHERING);
    }

    /** A hash of its route and key, if it has been given one. */
    static @Nullable UUID key(Delivery seat) {
        FinishedStep key = seat.progress().steps().get(KEY);
        return key == null ? null : UUID.fromString(key.status());
    }

    public static boolean isJoining(Delivery delivery) {
        return is(delivery, JOINING);
    }

    /** The members whose groups must hear of these changes and new deliveries. */
    public static Set<Id> newsToGroups(List<Change> changes, List<Delivery> added) {
        Set<Id> members = new HashSet<>();
        for (Change change : changes) {
            if (concernsItsGroup(change)) {
                members.add(Id.of(change.before()));
            }
        }
        for (Delivery delivery : added) {
            if (is(delivery) || delivery.origin().gathered()) {
                members.add(Id.of(delivery));
            }
        }
        return members;
    }

    /** The same for what groups have decided themselves, which is news only where a seat must find its place. */
    public static List<Id> leftJoining(List<Change> changes) {
        return changes.stream()
                .flatMap(change -> change.after().stream())
                .filter(Seat::isJoining)
                .map(Id::of)
                .toList();
    }

    /** Whether the event's group must look at it again: its seat has changed, or the group's actions have ended or resumed. */
    private static boolean concernsItsGroup(Change change) {
        Delivery before = change.before();
        return is(before)
                || (before.origin().gathered()
                        && !(before.state().isPending()
                                && !change.after().isEmpty()
                                && change.after().stream()
                                        .allMatch(next -> next.state().isPending()
                                                && next.task()
                                                        .route()
                                                        .equals(before.task().route()))));
    }
}
