package io.hermes.client.test;

import io.hermes.client.Transactions;
import io.hermes.client.inbox.Inbox;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An inbox that needs no table, so that a test's database may be any, or none. */
final class MemoryInbox implements Inbox {
    private final Set<String> handled = ConcurrentHashMap.newKeySet();
    private final @Nullable Transactions transactions;

    MemoryInbox(@Nullable Transactions transactions) {
        this.transactions = transactions;
    }

    @Override
    public void open() {}

    @Override
    public synchronized void handle(Collection<String> keys, Work work) throws SQLException {
        Set<String> unseen = new HashSet<>(keys);
        unseen.removeAll(handled);
        Set<String> fresh = Set.copyOf(unseen);
        if (transactions == null) {
            work.run(unseen, null);
        } else {
            transactions.inNew(connection -> {
                // It may have joined the transaction of a test, which rolls back later.
                transactions.onRollback(() -> handled.removeAll(fresh));
                work.run(unseen, connection);
            });
        }
        handled.addAll(fresh);
    }

    void clear() {
        handled.clear();
    }
}
