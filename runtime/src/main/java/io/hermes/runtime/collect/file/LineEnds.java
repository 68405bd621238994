package io.hermes.runtime.collect.file;

import com.google.common.primitives.Ints;
import io.hermes.rules.event.CsvRecords;

/** Finds where lines end in undecoded bytes. In CSV, a line feed inside a quoted cell ends nothing. */
final class LineEnds {
    private final Encoding encoding;
    private final boolean csv;
    private final int width;
    private final int lineFeed;
    private final int carriageReturn;
    private final int quote;
    private final int[] separators;

    LineEnds(Encoding encoding, boolean csv) {
        this.encoding = encoding;
        this.csv = csv;
        width = encoding.width();
        lineFeed = encoding.unitOf('\n');
        carriageReturn = encoding.unitOf('\r');
        quote = encoding.unitOf('"');
        separators = CsvRecords.SEPARATORS
                .chars()
                .map(c -> encoding.unitOf((char) c))
                .toArray();
    }

    /** The index of the line feed that ends the line, or the array's length if there is none. */
    int find(byte[] bytes, int start) {
        if (width == 1 && !csv) {
            int end = start;
            while (end < bytes.length && bytes[end] != (byte) lineFeed) {
                end++;
            }
            return end;
        }
        boolean quoted = false;
        // A quote opens a cell only at its start, so that 5" in a plain cell swallows no rows. Doubled, it opens again.
        boolean mayOpen = csv;
        for (int at = start; at + width <= bytes.length; at += width) {
            int unit = encoding.unitAt(bytes, at);
            if (quoted) {
                quoted = unit != quote;
            } else if (unit == lineFeed) {
                return at;
            } else if (unit == quote && mayOpen) {
                quoted = true;
            } else {
                mayOpen = csv && Ints.contains(separators, unit);
            }
        }
        return bytes.length;
    }

    /** Where the line's text ends, which is before the carriage return of a CRLF. */
    int endOfText(byte[] bytes, int start, int end) {
        return end - start >= width && encoding.unitAt(bytes, end - width) == carriageReturn ? end - width : end;
    }

    boolean isLineFeed(byte[] unit) {
        return unit.length == width && encoding.unitAt(unit, 0) == lineFeed;
    }
}
