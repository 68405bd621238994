package io.hermes.runtime.intake;

import io.hermes.runtime.store.Entry;
import java.io.IOException;
import java.util.List;

/** Lets tests of other packages fill a spool. */
public final class SpoolRecords {
    private SpoolRecords() {}

    public static byte[] of(Entry entry) throws IOException {
        return SpoolRecord.encode(List.of(entry));
    }
}
