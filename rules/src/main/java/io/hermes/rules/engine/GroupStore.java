package io.hermes.rules.engine;

import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Where groups are kept, as one transaction sees it. The database is one, and previews keep theirs in memory. */
public interface GroupStore {
    /** The open groups of these keys, by key. Nobody else opens or changes a group of one until the transaction ends. */
    Map<UUID, Group> open(Set<UUID> keys);

    /** The groups that have not ended and hold any of these events, with the events that each holds. */
    SetMultimap<Group, UUID> holding(Set<UUID> events);

    /** The members of these groups, in any order. */
    List<Group.Member> members(Collection<Group> groups);

    /** Those of these events that are stored, with at least their seats and the deliveries that they run for groups. */
    Map<UUID, Subject> events(Set<UUID> refs);

    /** Replaces groups, of which some are new or gone afterwards, and adds and removes members. */
    void save(Collection<Group> before, Collection<Group> after, List<Group.Member> joined, List<Group.Member> left);

    /** Applies all the changes, or else fails the transaction. */
    void apply(List<Change> changes);
}
