package io.hermes.rules.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The next state of a group, and what that does to its members' deliveries. All of it takes effect together.
 *
 * @param group null if nothing is left to remember of it
 * @param joined the new member, or null where a group closes instead, and the event must ask a new one
 * @param left the members that no longer belong to it
 */
public record GroupDecision(
        @Nullable Group group, Group.@Nullable Member joined, List<Group.Member> left, List<Change> changes) {}
