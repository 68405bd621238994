package io.hermes.runtime.collect.poll;

import com.google.common.collect.Maps;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Checkpoint;
import io.hermes.runtime.store.Remembered;
import io.hermes.runtime.store.SourceLeases;
import io.hermes.runtime.store.sql.StoreException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One pod's turn at a leased source, and its way to what the pods before it knew. */
public final class SourceLease {
    /** Another pod has taken the lease. */
    static final class LostException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final SourceLeases leases;
    private final SourceLeases.Held held;
    private long step;

    SourceLease(SourceLeases leases, SourceLeases.Held held) {
        this.leases = leases;
        this.held = held;
    }

    /** The position that was last committed before this turn, or empty. */
    public String position() {
        return held.position();
    }

    /** Reads what is remembered, by key. Keep none of it for later: an erasure reaches only the store. */
    public Map<String, Remembered> recall(Collection<String> keys) {
        return Maps.uniqueIndex(ask(() -> leases.recall(held, keys)).orElseThrow(LostException::new), Remembered::key);
    }

    /** Pages through the keys, from the empty one. */
    public List<String> keysAfter(String key, int count) {
        return ask(() -> leases.keysAfter(held, key, count)).orElseThrow(LostException::new);
    }

    /** The cursor for a batch, which commits a position and these changes together with its events. */
    public Cursor checkpoint(String position, List<Remembered> kept, List<String> forgotten) {
        return new Cursor("lease", position, new Checkpoint(held.fence(), ++step, kept, forgotten));
    }

    void renew() {
        if (!ask(() -> leases.renew(held))) {
            throw new LostException();
        }
    }

    void release() {
        try {
            leases.release(held);
        } catch (StoreException e) {
            // It then runs out.
        }
    }

    static <T> T ask(Supplier<T> store) {
        try {
            return store.get();
        } catch (StoreException e) {
            throw new StoreUnavailableException(String.valueOf(e.getMessage()), e);
        }
    }
}
