package io.hermes.rules.engine;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.route.Gather;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The events that run one route's actions together. Each has a {@link Seat}. When the group starts, the last member
 * becomes its leader: it gets ordinary deliveries in place of its seat, and the other seats follow their outcome.
 *
 * @param key a hash of the route and the key; one group at most is open for each
 * @param opener its first member, which orders groups that are due together
 * @param lastAt when a member last joined
 * @param dueAt when it must be looked at, if it must
 * @param bytes of its members' bodies
 * @param types those of its members that the route waits for
 * @param hides whether a member had hidden fields when it joined
 */
public record Group(
        UUID id,
        UUID key,
        String route,
        Phase phase,
        UUID opener,
        long openedAt,
        long lastAt,
        @Nullable Long dueAt,
        int size,
        long bytes,
        Set<String> types,
        @Nullable UUID leader,
        boolean hides) {
    /** A group closes before its members' bodies pass this, unless one alone does. */
    public static final long LARGEST_BYTES = 4 << 20;

    /** Where a group stands. */
    public enum Phase {
        OPEN,
        /** These three take no more members, and have yet to start. */
        EXPIRED,
        FULL,
        COMPLETE,
        /** These three are the outcome that the seats were last given. */
        RUNNING,
        DEAD,
        CANCELLED,
        /** It is kept only to tell who ran with whom. */
        ENDED;

        public boolean hasStarted() {
            return compareTo(RUNNING) >= 0;
        }
    }

    /**
     * One event of a group.
     *
     * @param bytes of its body
     * @param weight the bytes that holding it takes
     */
    public record Member(UUID group, UUID event, String type, String collector, long bytes, long weight) {}

    /** An empty group for this seat to join. */
    static Group openedBy(Delivery seat, UUID key, long now) {
        UUID event = seat.event();
        var id = new UUID(
                event.getMostSignificantBits(),
                Hashes.of(
                        event.toString(),
                        key.toString(),
                        now + "/" + seat.tries().replay() + "/" + seat.fence()));
        return new Group(id, key, seat.task().route(), Phase.OPEN, event, now, now, now, 0, 0, Set.of(), null, false);
    }

    Group in(Phase next, @Nullable Long nextDueAt) {
        return new Group(id, key, route, next, opener, openedAt, lastAt, nextDueAt, size, bytes, types, leader, hides);
    }

    Group ledBy(UUID last) {
        return new Group(id, key, route, phase, opener, openedAt, lastAt, dueAt, size, bytes, types, last, hides);
    }

    Group plus(Member member, boolean hidden, List<String> awaited, long now) {
        Set<String> more = new TreeSet<>(types);
        if (awaited.contains(member.type())) {
            more.add(member.type());
        }
        return new Group(
                id,
                key,
                route,
                phase,
                opener,
                openedAt,
                now,
                dueAt,
                size + 1,
                bytes + member.bytes(),
                more,
                leader,
                hides || hidden);
    }

    /** The same with just these members. */
    Group of(List<Member> members, List<String> awaited) {
        Set<String> present = members.stream()
                .map(Member::type)
                .filter(awaited::contains)
                .collect(Collectors.toCollection(TreeSet::new));
        return new Group(
                id,
                key,
                route,
                phase,
                opener,
                openedAt,
                lastAt,
                dueAt,
                members.size(),
                members.stream().mapToLong(Member::bytes).sum(),
                present,
                leader,
                hides);
    }

    /** Waiting for types is pointless if the actions run without them, so then the default is a dead letter. */
    public static Gather.OnTimeout onTimeout(Gather gather) {
        return requireNonNullElse(
                gather.onTimeout(), gather.all().isEmpty() ? Gather.OnTimeout.Run : Gather.OnTimeout.Dead);
    }

    /** The types that it still waits for. */
    public List<String> missing(Gather gather) {
        return gather.all().stream().filter(type -> !types.contains(type)).toList();
    }

    /** When it closes, whatever else happens. */
    public long timeoutAt(Gather gather) {
        return openedAt + Step.duration(gather.atMost()).toMillis();
    }

    /** When it closes unless a member joins. */
    long quietAt(Gather gather) {
        return gather.quiet() == null
                ? Long.MAX_VALUE
                : lastAt + Step.duration(gather.quiet()).toMillis();
    }

    /** Whether an open group with these members would stand otherwise under the settings that its route has now. */
    public boolean isOutdated(@Nullable Gather gather, List<Member> members) {
        return gather == null || !equals(of(members, gather.all()).judged(gather, lastAt));
    }

    /** An open group, closed if these settings close it now, and else with their deadline. */
    Group judged(Gather gather, long now) {
        long deadline = Math.min(timeoutAt(gather), quietAt(gather));
        if (!gather.all().isEmpty() && missing(gather).isEmpty()) {
            return in(Phase.COMPLETE, now);
        } else if (size >= gather.maxSize() || bytes >= LARGEST_BYTES) {
            return in(Phase.FULL, now);
        }
        return in(now >= deadline ? Phase.EXPIRED : Phase.OPEN, deadline);
    }
}
