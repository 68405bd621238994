package io.hermes.runtime.deliver;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A leased delivery that waits in a lane, with the followers of its ordering key that will go in its call. Most have
 * none. Letting a follower go changes nothing in the store. Only the lane's mailbox touches it.
 */
final class KeyRun {
    final HeldLease head;
    private List<HeldLease> followers = List.of();

    KeyRun(HeldLease head) {
        this.head = head;
    }

    List<HeldLease> followers() {
        return followers;
    }

    int size() {
        return 1 + followers.size();
    }

    void extend(List<HeldLease> more) {
        List<HeldLease> all = new ArrayList<>(followers);
        all.addAll(more);
        followers = all;
        more.forEach(head::trustNoLongerThan);
    }

    /** Lets go of the first follower that passes the test, and of all behind it. It tells how many those are. */
    int cutAt(Predicate<HeldLease> test) {
        for (int i = 0; i < followers.size(); i++) {
            if (test.test(followers.get(i))) {
                List<HeldLease> cut = followers.subList(i, followers.size());
                cut.forEach(HeldLease::free);
                followers = List.copyOf(followers.subList(0, i));
                return cut.size();
            }
        }
        return 0;
    }
}
