package io.hermes.runtime.simulation;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import io.hermes.rules.engine.EventStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What is owed to the events of one route that gathers, worked out with none of the engine's code. */
final class GatherModel {
    static final List<String> ACTIONS = List.of("first", "second");

    /** The route's settings, in milliseconds. A join waits for the types a and b. */
    record Settings(long quiet, long atMost, int maxSize, boolean join, String onTimeout) {}

    private record Sent(String id, String type, int key, long at) {}

    private final Settings settings;
    private final Map<String, Sent> sent = new LinkedHashMap<>();
    private final Map<String, List<String>> membersByKey = new HashMap<>();
    // For each event and action, the idempotency keys under which a target accepted it.
    private final SetMultimap<String, String> accepted = HashMultimap.create();
    private final Set<List<String>> ran = new HashSet<>();
    private final Multiset<String> timeouts = HashMultiset.create();
    private final Set<String> withdrawn = new HashSet<>();
    private boolean meddled;
    private boolean regathered;

    GatherModel(Settings settings) {
        this.settings = settings;
    }

    void sent(String id, String type, int key, long now) {
        sent.put(id, new Sent(id, type, key, now));
    }

    /** A person has cancelled or erased the event, or has asked for it again. */
    void withdrawn(String id, boolean is) {
        meddled = true;
        if (is) {
            withdrawn.add(id);
        } else {
            withdrawn.remove(id);
        }
    }

    /** From now on an event may run again, or in other company than the settings give it. */
    void regathered() {
        meddled = true;
        regathered = true;
    }

    void timedOut(String id) {
        timeouts.add(id);
    }

    int groups() {
        return ran.size();
    }

    void called(String action, String key, List<String> members) {
        require(
                members.equals(membersByKey.computeIfAbsent(action + key, first -> members)),
                members + " went out under the key of other members");
        require(
                members.size() <= settings.maxSize()
                        && members.stream()
                                        .map(id -> sent.get(id).key())
                                        .distinct()
                                        .count()
                                == 1,
                members + " are no group");
        require(
                members.equals(sent.keySet().stream().filter(members::contains).toList()),
                members + " are not oldest first");
        Promise.CANCELLED_STAYS_CANCELLED.require(
                Collections.disjoint(members, withdrawn), () -> members + " hold one of " + withdrawn);
        require(
                regathered
                        || !settings.join()
                        || settings.onTimeout().equals("Run")
                        || isComplete(members.stream().map(sent::get).toList()),
                members + " lack a type");
        ran.add(members);
    }

    void accepted(String action, String key, List<String> members) {
        for (String id : members) {
            accepted.put(id + action, key);
            require(regathered || accepted.get(id + action).size() == 1, id + " was delivered in two groups");
        }
    }

    void stands(String id, EventStatus status) {
        Promise.SUCCEEDED_MEANS_DONE.require(
                status != EventStatus.SUCCEEDED
                        || ACTIONS.stream().allMatch(action -> accepted.containsKey(id + action)),
                () -> id + " succeeded without its calls");
    }

    /** Where nobody stepped in, the arrivals alone say which groups there were, and what became of each. */
    void ended(Function<String, EventStatus> statuses) {
        if (meddled) {
            return;
        }
        Set<List<String>> due = new HashSet<>();
        for (List<Sent> group : expectedGroups()) {
            List<String> ids = group.stream().map(Sent::id).toList();
            boolean late = settings.join()
                    ? !isComplete(group)
                    : group.size() < settings.maxSize()
                            && group.get(0).at() + settings.atMost()
                                    < Iterables.getLast(group).at() + settings.quiet();
            boolean runs = !late || settings.onTimeout().equals("Run");
            if (runs) {
                due.add(ids);
            }
            require(
                    ids.stream().allMatch(id -> timeouts.count(id) == (runs ? 0 : 1)),
                    ids + " had the timeouts " + timeouts);
            require(ids.stream().map(statuses).distinct().count() == 1, ids + " ended differently");
        }
        require(due.equals(ran), "these ran: " + ran + ", and not these: " + due);
    }

    private List<List<Sent>> expectedGroups() {
        List<List<Sent>> groups = new ArrayList<>();
        Map<Integer, List<Sent>> latest = new HashMap<>();
        for (Sent event : sent.values()) {
            List<Sent> group = latest.get(event.key());
            if (group == null
                    || group.size() == settings.maxSize()
                    || (settings.join() && isComplete(group))
                    || event.at() >= group.get(0).at() + settings.atMost()
                    || event.at() >= Iterables.getLast(group).at() + settings.quiet()) {
                group = new ArrayList<>();
                groups.add(group);
                latest.put(event.key(), group);
            }
            group.add(event);
        }
        return groups;
    }

    private static boolean isComplete(List<Sent> group) {
        return group.stream().map(Sent::type).distinct().count() == 2;
    }

    private static void require(boolean holds, String otherwise) {
        Promise.GROUPS_RUN_ONCE_WITH_THEIR_MEMBERS.require(holds, () -> otherwise);
    }
}
