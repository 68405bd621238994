package io.hermes.client.outbox;

import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;

/**
 * Lets one instance relay at a time, which keeps events in order. The holder writes a new mark before each batch, and
 * another takes over when it has seen the same mark for too long, so no two clocks are ever compared.
 */
final class RelayLease {
    private final Rows rows;
    private final long patienceNanos;
    private String mine = "";
    private String seen = "";
    private long seenSince;

    RelayLease(Rows rows, Duration patience) {
        this.rows = rows;
        this.patienceNanos = patience.toNanos();
    }

    /** Takes or keeps the turn, if it can be had. */
    boolean take() throws SQLException {
        String holder = rows.holder();
        if (!holder.equals(seen)) {
            seen = holder;
            seenSince = System.nanoTime();
        }
        if (!holder.isEmpty() && !holder.equals(mine) && System.nanoTime() - seenSince < patienceNanos) {
            return false;
        }
        mine = UUID.randomUUID().toString();
        return rows.swapHolder(holder, mine);
    }

    void release() throws SQLException {
        if (!mine.isEmpty()) {
            rows.swapHolder(mine, "");
            mine = "";
        }
    }
}
