package io.hermes.runtime.intake;

import io.hermes.runtime.store.DatabaseClock;
import io.hermes.runtime.store.Entry;
import java.io.IOException;
import java.util.List;

/** Lets tests of other packages fill a spool. */
public final class SpoolRecords {
    private SpoolRecords() {}

    public static byte[] of(Entry entry) throws IOException {
        return SpoolRecord.encode(List.of(entry), null);
    }

    /** The entry as it comes out of a spool that it entered with this guess at the time. */
    public static Entry drained(Entry entry, Long guess, DatabaseClock clock) throws IOException {
        return SpoolRecord.decode(SpoolRecord.encode(List.of(entry), guess), clock::errorMillis)
                .get(0);
    }
}
