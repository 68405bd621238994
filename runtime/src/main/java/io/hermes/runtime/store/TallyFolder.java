package io.hermes.runtime.store;

import com.google.common.collect.Iterators;
import io.hermes.runtime.store.sql.Columns;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.Statement;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/** Replaces the tallies of each kind with their sum, reading a bounded amount at a time. Its caller holds the lock. */
final class TallyFolder {
    /** The most bytes of tallies that one statement fetches. */
    static final int BYTES_AT_ONCE = 4 << 20;

    private static final Statement SIZES = Tally.SQL.get("sizes");
    private static final Statement TAKE = Tally.SQL.get("take");
    private static final Statement SLICE = Tally.SQL.get("slice");
    private static final Statement DELETE = Tally.SQL.get("delete");
    private static final Statement MOVE_HORIZON = Tally.SQL.get("move-horizon");
    private static final Columns<Stored> PLACES = new Columns<Stored>().text("place", Stored::place);
    private static final int SMALL_BYTES = 128 << 10;

    private record Stored(String place, String kind, long bytes) {}

    private final Sql sql;

    TallyFolder(Sql sql) {
        this.sql = sql;
    }

    /**
     * Returns how many rows were folded.
     *
     * @param thorough whether to rewrite a large row for the sake of a few small ones
     */
    int fold(boolean thorough) {
        List<Stored> all = sql.query(
                SIZES,
                Params.none(),
                row -> new Stored(row.getString("place"), row.getString("kind"), row.getLong("bytes")));
        int folded = 0;
        for (String kind : List.of(Tally.FLOWS, Tally.OPEN)) {
            List<Stored> largestFirst = all.stream()
                    .filter(row -> row.kind().equals(kind))
                    .sorted(Comparator.comparingLong(Stored::bytes).reversed())
                    .toList();
            folded += largestFirst.isEmpty() ? 0 : fold(kind, largestFirst, thorough);
        }
        if (folded > 0) {
            sql.write(MOVE_HORIZON, Params.none());
        }
        return folded;
    }

    private int fold(String kind, List<Stored> largestFirst, boolean thorough) {
        long largest = largestFirst.get(0).bytes();
        List<Stored> others = largestFirst.subList(1, largestFirst.size());
        boolean whole = thorough
                || largest <= SMALL_BYTES
                || others.stream().mapToLong(Stored::bytes).sum() > SMALL_BYTES;
        List<Stored> rows = whole ? largestFirst : others;
        if (rows.size() < 2 && !(whole && largest > BYTES_AT_ONCE)) {
            return 0;
        }
        // Only all the rows together show whether a merged flow has come to nothing.
        Tally.Sums sums = whole ? Tally.sumsOf(kind) : new Tally.ByName();
        take(rows, sums::add);
        Tally.write(sql, kind, sums.sums());
        return rows.size();
    }

    private void take(List<Stored> rows, ObjLongConsumer<String> counts) {
        List<Stored> together = new ArrayList<>();
        long bytes = 0;
        for (Stored row : rows) {
            if (row.bytes() > BYTES_AT_ONCE) {
                Tally.read(inSlices(row), counts);
                sql.write(DELETE, PLACES.of(List.of(row)));
                continue;
            }
            if (bytes + row.bytes() > BYTES_AT_ONCE) {
                takeTogether(together, counts);
                together.clear();
                bytes = 0;
            }
            together.add(row);
            bytes += row.bytes();
        }
        takeTogether(together, counts);
    }

    private void takeTogether(List<Stored> rows, ObjLongConsumer<String> counts) {
        sql.query(TAKE, PLACES.of(rows), row -> row.getBytes(1))
                .forEach(json -> Tally.read(new ByteArrayInputStream(json), counts));
    }

    /** Fetches each slice when the one before has been read. */
    private InputStream inSlices(Stored stored) {
        Iterator<Integer> offsets = IntStream.iterate(0, at -> at < stored.bytes(), at -> at + BYTES_AT_ONCE)
                .iterator();
        return new SequenceInputStream(Iterators.asEnumeration(Iterators.transform(offsets, at -> slice(stored, at))));
    }

    private InputStream slice(Stored stored, int offset) {
        Params slice =
                Params.of("place", stored.place()).and("from", offset + 1).and("bytes", BYTES_AT_ONCE);
        return new ByteArrayInputStream(
                sql.first(SLICE, slice, row -> row.getBytes(1)).orElseThrow());
    }
}
