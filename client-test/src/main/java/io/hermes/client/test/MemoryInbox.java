package io.hermes.client.test;

import io.hermes.client.inbox.Inbox;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** The inbox of a test that has no database. */
final class MemoryInbox implements Inbox {
    private final Set<String> handled = new HashSet<>();

    @Override
    public void open() {}

    @Override
    public synchronized void handle(Collection<String> keys, Work work) {
        Set<String> unseen = new HashSet<>(keys);
        unseen.removeAll(handled);
        work.run(unseen, null);
        handled.addAll(keys);
    }
}
