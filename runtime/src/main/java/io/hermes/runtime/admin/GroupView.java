package io.hermes.runtime.admin;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.route.Gather;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Group;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.State;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.store.GroupMembers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The group that an event waits in, or ran with.
 *
 * @param state open, closed or started
 * @param missing the types that it waits for
 * @param closesAt when it closes if no event joins it
 * @param timeoutAt when it closes at the latest
 * @param leader the member under which its attempts are recorded
 * @param members the newest of them, oldest first
 */
record GroupView(
        String route,
        String state,
        int size,
        List<String> missing,
        @Nullable Instant closesAt,
        @Nullable Instant timeoutAt,
        @Nullable UUID leader,
        List<Member> members) {
    private static final int MOST_MEMBERS = 20;

    /** One event of a group. */
    record Member(UUID ref, String id, String type) {}

    /** For each route, the event's latest group. */
    static List<GroupView> of(ListedEvent event, History history, Rules rules) {
        Map<String, GroupMembers.Listed> latest = new TreeMap<>();
        Comparator<GroupMembers.Listed> byAge = Comparator.comparing(
                        (GroupMembers.Listed listed) -> listed.group().phase() != Group.Phase.ENDED)
                .thenComparing(listed -> listed.group().lastAt());
        history.groupsOf(event.ref())
                .forEach(listed -> latest.merge(listed.group().route(), listed, BinaryOperator.maxBy(byAge)));
        return latest.values().stream()
                .map(listed -> of(listed.group(), listed.members(), history, rules))
                .toList();
    }

    private static GroupView of(Group group, List<Group.Member> members, History history, Rules rules) {
        boolean open = group.phase() == Group.Phase.OPEN;
        Optional<Gather> gather = rules.route(group.route())
                .filter(route -> open)
                .map(route -> route.spec().gather());
        List<UUID> newest = members.stream()
                .skip(Math.max(0, members.size() - MOST_MEMBERS))
                .map(Group.Member::event)
                .toList();
        return new GroupView(
                group.route(),
                open ? "open" : group.phase().hasStarted() ? "started" : "closed",
                members.size(),
                gather.map(group::missing).orElse(List.of()),
                open ? Instant.ofEpochMilli(requireNonNull(group.dueAt())) : null,
                gather.map(settings -> Instant.ofEpochMilli(
                                Math.max(group.timeoutAt(settings), requireNonNull(group.dueAt()))))
                        .orElse(null),
                group.leader(),
                newest.stream()
                        .flatMap(ref -> history.find(ref).stream())
                        .map(member -> new Member(
                                member.ref(), member.id(), member.flow().type()))
                        .toList());
    }

    /** Says in a sentence what a seat waits for, or why it has stopped. {@code ofLeader} says that of a started group's actions. */
    static String why(Delivery seat, List<GroupView> groups, Rules rules, Function<UUID, Optional<String>> ofLeader) {
        String route = seat.task().route();
        GroupView group = groups.stream()
                .filter(each -> each.route.equals(route))
                .findFirst()
                .orElse(null);
        if (!seat.state().isPending()) {
            return ended(seat, group);
        }
        if (rules.route(route).isEmpty()) {
            return "It waits in a group of route " + route
                    + ", which no longer exists. Restore the route, or reroute the event.";
        } else if (group == null || Seat.isJoining(seat) || group.state.equals("closed")) {
            return "It waits for route " + route + ", which is about to start its group or give it another.";
        } else if (group.state.equals("started")) {
            return "It ends with its group of " + group.size + ", whose actions are under the event "
                    + group.leaderName() + "."
                    + ofLeader.apply(requireNonNull(group.leader))
                            .map(why -> " " + why)
                            .orElse("");
        }
        return group.waiting(
                rules.route(route).map(found -> found.spec().gather()).orElse(null));
    }

    private String waiting(@Nullable Gather gather) {
        String subject = "It waits in a group of route " + route
                + (size == 1
                        ? ", alone so far"
                        : ", with " + (size - 1) + (size == 2 ? " other event" : " other events"));
        String until = seconds(requireNonNull(closesAt));
        if (gather == null) {
            return subject + ". The route no longer gathers, so they are about to run one by one.";
        }
        String then = switch (Group.onTimeout(gather)) {
            case Run -> "runs";
            case Dead -> "is dead";
            case Cancel -> "is cancelled";
        };
        if (!missing.isEmpty()) {
            return subject + ", for " + String.join(" and ", missing) + ". If that has not come by " + until
                    + ", the group " + then + ".";
        }
        return closesAt.equals(timeoutAt)
                ? subject + ". Unless it has " + gather.maxSize() + " members before, the group " + then + " at "
                        + until + "."
                : subject + ". The group runs at " + until + " unless another event joins. If it is still open at "
                        + seconds(requireNonNull(timeoutAt)) + ", it " + then + " then.";
    }

    private static String ended(Delivery seat, @Nullable GroupView group) {
        String route = seat.task().route();
        String state = seat.state() == State.DEAD ? "dead" : "cancelled";
        if (seat.reason().equals(Seat.TIMEOUT)) {
            return "Its group of route " + route + " timed out, so it is " + state + ". A replay gathers it again.";
        } else if (seat.state() == State.CANCELLED) {
            return "Its part in route " + route + " was cancelled.";
        }
        return (group == null
                        ? "Route " + route + " could not gather it: " + seat.reason()
                        : "It is dead with its group of route " + route + ", which ran under the event "
                                + group.leaderName() + ": " + seat.reason())
                + ". Fix the cause, then replay it.";
    }

    private String leaderName() {
        return members.stream()
                .filter(member -> member.ref().equals(leader))
                .map(Member::id)
                .findFirst()
                .orElse(String.valueOf(leader));
    }

    private static String seconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
