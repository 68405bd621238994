package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Decides about a group that has started. Its seats follow the outcome of the leader's deliveries, and what a person
 * does to any member is done to those deliveries. Its members never change, since a target may have seen its key.
 */
final class StartedGroups {
    private static final long SHORTEST_LOOK_AGAIN_MILLIS = Duration.ofMinutes(1).toMillis();

    private final GroupSubject subject;
    private final Placement placement;
    private final Group group;
    private final UUID leader;
    private final long now;
    private final List<Delivery> actions;
    private final List<Delivery> seats;
    private final List<Change> changes = new ArrayList<>();

    StartedGroups(GroupSubject subject, Placement placement) {
        this.subject = subject;
        this.placement = placement;
        group = subject.group();
        leader = requireNonNull(group.leader());
        now = placement.now();
        actions = subject.deliveriesOf(leader).stream()
                .filter(delivery -> delivery.origin().gathered())
                .toList();
        seats = subject.members().stream()
                .filter(member -> !member.event().equals(leader))
                .flatMap(member -> subject.seatOf(member.event()).stream())
                .toList();
    }

    /** Each change asks for a review. This one is for what a pod of the first release has changed without asking. */
    static long lookAgainAt(Group group, long now) {
        return now + Math.max(SHORTEST_LOOK_AGAIN_MILLIS, now - group.lastAt());
    }

    GroupDecision review() {
        if (actions.isEmpty() && stillMatches(leader)) {
            return succeed();
        }
        boolean broken = isBroken();
        boolean inCall = actions.stream().anyMatch(action -> action.mayBeInCall(Set.of()));
        if (broken && !inCall) {
            return breakUp();
        }
        boolean withdrawn = group.phase() != Group.Phase.CANCELLED
                && seats.stream().anyMatch(seat -> seat.state() == State.CANCELLED);
        if ((broken || withdrawn) && cancel(Seat.FOR_A_MEMBER)) {
            return in(group.phase(), now);
        }
        if (broken) {
            return in(group.phase(), lookAgainAt(group, now)); // The target may yet accept the call.
        }
        EventStatus status = EventStatus.of(Lists.transform(actions, Delivery::state));
        if (!withdrawn && seats.stream().anyMatch(Seat::isJoining) && status != EventStatus.PENDING) {
            changes.addAll(replayer()
                    .replay(new DeliveryFilter(group.route(), null, null, false, any -> any != EventStatus.PENDING))
                    .changes());
            status = changes.isEmpty() ? status : EventStatus.PENDING;
        }
        return follow(status);
    }

    private boolean stillMatches(UUID member) {
        return subject.events().containsKey(member)
                && subject.event(member).history().get().routes().contains(group.route());
    }

    /** Whether a member has been erased, rerouted or removed. */
    private boolean isBroken() {
        return actions.isEmpty()
                || seats.size() < subject.members().size() - 1
                || subject.members().stream()
                        .anyMatch(member -> subject.event(member.event()).erased());
    }

    private GroupDecision succeed() {
        if (!seats.isEmpty()) {
            Map<String, Note> ended = new TreeMap<>();
            subject.event(leader).history().get().attempts().stream()
                    .filter(past -> past.task().route().equals(group.route())
                            && (past.attempt().outcome() == Attempt.Outcome.SUCCEEDED
                                    || past.attempt().outcome() == Attempt.Outcome.SKIPPED))
                    .forEach(
                            past -> ended.merge(past.task().action(), past, (a, b) -> a.replay() > b.replay() ? a : b));
            for (Delivery seat : seats) {
                List<Note> notes = ended.values().stream()
                        .map(past -> new Note(
                                seat.event(),
                                past.task(),
                                seat.tries().replay(),
                                shared(
                                        past.attempt().outcome(),
                                        past.attempt().outcome() == Attempt.Outcome.SKIPPED
                                                ? "WhenFalse"
                                                : Seat.GATHERED)))
                        .toList();
                changes.add(new Change(seat, List.of(), null, notes));
            }
        }
        return in(Group.Phase.ENDED, null);
    }

    /** Gives the seats the leader's status. */
    private GroupDecision follow(EventStatus status) {
        Delivery decisive = actions.stream()
                .filter(action -> action.state().status() == status)
                .findFirst()
                .orElse(actions.get(0));
        for (Delivery seat : seats) {
            if (status == EventStatus.PENDING) {
                if (!Seat.is(seat, Seat.GATHERED)) {
                    changes.add(Change.of(seat, Seat.waiting(seat, Seat.GATHERED)));
                }
            } else if (seat.state() != decisive.state()) {
                String reason = (decisive.awaitsCall() ? decisive.cancelled(now) : decisive).reason();
                Attempt note =
                        shared(status == EventStatus.DEAD ? Attempt.Outcome.FAILED : Attempt.Outcome.CANCELLED, reason);
                changes.add(new Change(seat, List.of(seat.in(decisive.state(), reason, now)), note));
            }
        }
        return switch (status) {
            case DEAD -> in(Group.Phase.DEAD, null);
            case CANCELLED -> in(Group.Phase.CANCELLED, null);
            default -> in(Group.Phase.RUNNING, lookAgainAt(group, now));
        };
    }

    /** The others are gathered again: now if the group was running, and else when they are replayed. */
    private GroupDecision breakUp() {

        boolean running = group.phase() == Group.Phase.RUNNING;
        for (Delivery seat : seats) {
            if (seat.state().isPending()) {
                changes.add(Change.of(seat, Seat.waiting(seat, Seat.JOINING)));
            }
        }
        if (!actions.isEmpty() && !subject.event(leader).erased()) {
            changes.addAll(backToSeat(subject.event(leader), actions, running, now));
        }
        return in(Group.Phase.ENDED, null);
    }

    /** Gives a leader its seat back. Its next group has other members, and so needs other keys. */
    static List<Change> backToSeat(Subject leader, List<Delivery> actions, boolean running, long now) {
        Delivery first = actions.get(0);
        Delivery.Origin was = first.origin();
        int replay = 1
                + actions.stream()
                        .mapToInt(action -> Math.max(action.highestReplay(), action.nextReplay()))
                        .reduce(leader.history().get().highestReplay(), Math::max);
        Delivery seat = Seat.of(
                new Delivery.Origin(was.event(), was.at(), was.priority(), was.size(), was.revision(), true),
                first.task().route(),
                first.executor(),
                replay);
        Delivery next = running || first.state().isPending() ? seat : seat.in(first.state(), first.reason(), now);
        Attempt note = Attempt.note(
                Attempt.Outcome.CANCELLED, now, "GroupBroken", "a member of its group was erased or rerouted");
        return actions.stream()
                .map(action -> new Change(action, action.equals(first) ? List.of(next) : List.of(), note))
                .toList();
    }

    /** Tells whether there was anything to cancel. */
    private boolean cancel(String by) {
        return changes.addAll(replayer().cancel(DeliveryFilter.UNFINISHED, by).changes());
    }

    private Replayer replayer() {
        Subject whole = subject.event(leader);
        return new Replayer(
                new Subject(leader, actions, whole.erased(), whole.event(), whole.history()), placement, Seen.ANY);
    }

    private Attempt shared(Attempt.Outcome outcome, String reason) {
        return Attempt.note(
                outcome,
                now,
                reason,
                Seat.WITH_ITS_GROUP + group.size() + ", whose attempts are under event " + leader);
    }

    private GroupDecision in(Group.Phase phase, @Nullable Long dueAt) {
        return new GroupDecision(group.in(phase, dueAt), null, List.of(), changes);
    }
}
