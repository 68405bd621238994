package io.hermes.rules.engine;

import io.hermes.crds.route.Gather;
import io.hermes.rules.match.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides about a group that has not started: who joins and leaves it, when it closes, and what it then does. */
final class WaitingGroups {

    private static final long LONGEST_LOOK_AGAIN_MILLIS = Duration.ofMinutes(1).toMillis();

    private final GroupSubject subject;
    private final Placement placement;
    private final @Nullable Route route;
    private final long now;

    WaitingGroups(GroupSubject subject, Placement placement) {
        this.subject = subject;
        this.placement = placement;
        route = placement.rules().route(subject.group().route()).orElse(null);
        now = placement.now();
    }

    GroupDecision join(Input.Join join) {
        Group group = subject.group();
        Gather gather = route == null ? null : route.spec().gather();
        var member = new Group.Member(
                group.id(), join.seat().event(), join.type(), join.collector(), join.bytes(), join.weight());
        if (group.size() > 0) {
            Group before = gather == null ? group : group.judged(gather, now);
            if (before.phase() == Group.Phase.OPEN && before.bytes() + member.bytes() > Group.LARGEST_BYTES) {
                before = before.in(Group.Phase.FULL, now);
            }
            if (before.phase() != Group.Phase.OPEN) {
                return new GroupDecision(before, null, List.of(), List.of());
            }
        }
        Group joined = group.plus(member, join.hides(), gather == null ? List.of() : gather.all(), now);
        // Other rules than these gave the seat, so its review decides, in a pod that has them if there is one.
        return new GroupDecision(
                gather == null ? joined.in(Group.Phase.OPEN, now) : joined.judged(gather, now),
                member,
                List.of(),
                List.of());
    }

    /** A closed group starts only when it is due, so that it overtakes no earlier one. */
    GroupDecision review(boolean due) {
        List<Group.Member> members = new ArrayList<>();
        List<Group.Member> left = new ArrayList<>();
        List<Delivery> seats = new ArrayList<>();
        for (Group.Member member : subject.members()) {
            Optional<Delivery> seat = subject.seatOf(member.event()).filter(found -> Seat.is(found, Seat.GATHERING));
            seat.ifPresent(seats::add);
            (seat.isPresent() ? members : left).add(member);
        }
        if (seats.isEmpty()) {
            return dissolve(List.of());
        }
        Gather gather = route == null ? null : route.spec().gather();
        Group group = subject.group()
                .of(members, gather == null ? List.copyOf(subject.group().types()) : gather.all());
        if (seats.stream().anyMatch(seat -> placement.snapshot().isBehind(seat, now))) {
            return later(group, left, Snapshot.LOOK_AGAIN_MILLIS);
        } else if (route == null) {
            return withoutRoute(group, left, seats);
        } else if (gather == null
                || (group.phase() == Group.Phase.COMPLETE
                        && !group.missing(gather).isEmpty())) {
            return dissolve(seats.stream()
                    .map(seat -> Change.of(seat, Seat.waiting(seat, Seat.JOINING)))
                    .toList());
        }
        if (group.phase() == Group.Phase.OPEN) {
            group = group.judged(gather, now);
        }
        if (group.phase() == Group.Phase.OPEN || !due) {
            return new GroupDecision(group, null, left, List.of());
        }
        return switch (fate(group, gather)) {
            case Run -> start(group, route, members, left, seats);
            case Dead -> giveUp(seats, State.DEAD, Attempt.Outcome.FAILED, why(group, gather));
            case Cancel -> giveUp(seats, State.CANCELLED, Attempt.Outcome.CANCELLED, why(group, gather));
        };
    }

    private static Gather.OnTimeout fate(Group group, Gather gather) {
        boolean timedOut = gather.all().isEmpty()
                ? group.phase() == Group.Phase.EXPIRED && group.timeoutAt(gather) < group.quietAt(gather)
                : !group.missing(gather).isEmpty();
        return timedOut ? Group.onTimeout(gather) : Gather.OnTimeout.Run;
    }

    private static String why(Group group, Gather gather) {
        String closed = group.phase() == Group.Phase.FULL
                ? "was full"
                : group.timeoutAt(gather) < group.quietAt(gather)
                        ? "reached atMost: " + gather.atMost()
                        : "was quiet for " + gather.quiet();
        List<String> missing = group.missing(gather);
        return "its group of " + group.size() + " " + closed
                + (missing.isEmpty() ? "" : " without " + String.join(" and ", missing));
    }

    private GroupDecision start(
            Group group, Route running, List<Group.Member> members, List<Group.Member> left, List<Delivery> seats) {
        Delivery last = seats.get(seats.size() - 1);
        List<Change> changes = new ArrayList<>();
        seats.subList(0, seats.size() - 1)
                .forEach(seat -> changes.add(
                        Change.of(seat, Seat.waiting(seat, Seat.GATHERED).with(Progress.ALONE))));
        long others = members.subList(0, members.size() - 1).stream()
                .mapToLong(Group.Member::weight)
                .sum();
        var origin = new Delivery.Origin(
                last.event(),
                now,
                last.origin().priority(),
                last.origin().size() + others,
                placement.snapshot().revision(),
                true,
                true);
        var planner = new Planner(subject.event(last.event()), placement);
        List<Delivery> actions =
                planner
                        .start(
                                origin,
                                running,
                                Progress.START,
                                action -> last.tries().replay())
                        .stream()
                        .map(delivery -> planner.inQueue(delivery, running, null))
                        .toList();
        changes.add(new Change(last, actions, null, planner.notes()));
        // Where every action is skipped, no call's end will bring the group up again.
        boolean runs = actions.stream().anyMatch(delivery -> delivery.state().isPending());
        return new GroupDecision(
                group.ledBy(last.event()).in(Group.Phase.RUNNING, runs ? StartedGroups.lookAgainAt(group, now) : now),
                null,
                left,
                changes);
    }

    private GroupDecision giveUp(List<Delivery> seats, State state, Attempt.Outcome outcome, String why) {
        Attempt note = Attempt.note(outcome, now, Seat.TIMEOUT, why);
        return dissolve(seats.stream()
                .map(seat -> new Change(seat, List.of(seat.in(state, Seat.TIMEOUT, now)), note))
                .toList());
    }

    /** Like any delivery, it waits a while for its route to come back. */
    private GroupDecision withoutRoute(Group group, List<Group.Member> left, List<Delivery> seats) {
        long waited = now - group.lastAt();
        return waited
                        > Placement.maxAge(placement.rules(), seats.get(0).executor())
                                .toMillis()
                ? dissolve(seats.stream()
                        .map(seat -> Seating.withoutRoute(seat, now))
                        .toList())
                : later(group, left, Math.max(Snapshot.LOOK_AGAIN_MILLIS, Math.min(waited, LONGEST_LOOK_AGAIN_MILLIS)));
    }

    private GroupDecision later(Group group, List<Group.Member> left, long wait) {
        return new GroupDecision(group.in(group.phase(), now + wait), null, left, List.of());
    }

    private GroupDecision dissolve(List<Change> changes) {
        return new GroupDecision(null, null, subject.members(), changes);
    }
}
