package io.hermes.rules.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * The group that a decision is about.
 *
 * @param members oldest first; none are needed to decide who joins
 * @param events those of the members that are still stored, each with all its deliveries
 */
public record GroupSubject(Group group, List<Group.Member> members, Map<UUID, Subject> events) {
    /** What stands for the group's route in this member: its seat, or the group's actions. */
    List<Delivery> deliveriesOf(UUID member) {
        Subject subject = events.get(member);
        return subject == null
                ? List.of()
                : subject.deliveries().stream()
                        .filter(delivery -> delivery.task().route().equals(group.route()))
                        .toList();
    }

    Optional<Delivery> seatOf(UUID member) {
        return deliveriesOf(member).stream().filter(Seat::is).findFirst();
    }

    Subject event(UUID member) {
        return requireNonNull(events.get(member));
    }
}
