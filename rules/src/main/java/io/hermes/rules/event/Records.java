package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts JSON lines and CSV into a message for each record, whose body is JSON in UTF-8. The whole is not kept, so a
 * record holds nothing of its neighbours, and a broken one spoils no other.
 */
final class Records {
    // Each row repeats the names of the columns, so a small body could otherwise fill the heap.
    private static final int MOST_REPEATED_CHARACTERS = 32 << 20;

    private Records() {}

    /** Whether the body is of a type that has records. */
    static boolean areIn(Body body) {
        ContentType.Format format = ContentType.of(body.storedType()).format();
        return format == ContentType.Format.JSON_LINES || format == ContentType.Format.CSV;
    }

    /** Gives the message itself if it has no records, and with a problem if they cannot be told apart. */
    static List<Message> of(Message whole, int maxRecords) {
        if (whole.problem() != null || !areIn(whole.body())) {
            return List.of(whole);
        }
        try {
            boolean csv = ContentType.of(whole.body().storedType()).format() == ContentType.Format.CSV;
            Map<String, String> headers = new HashMap<>(whole.headers());
            headers.put(BodyFormat.RECORD_HEADER, csv ? "Csv" : "JsonLines");
            Message marked = whole.withHeaders(headers);
            List<Message> records = csv ? rows(marked, maxRecords) : lines(marked, maxRecords);
            if (records.size() > maxRecords) {
                return List.of(
                        whole.withProblem("the body has more than " + maxRecords + " records; send it in parts"));
            }
            String id = whole.givenId();
            for (int i = 0; i < records.size() && !id.isEmpty(); i++) {
                records.set(i, records.get(i).withId(id + "#" + i));
            }
            return records;
        } catch (IllegalArgumentException e) {
            return List.of(whole.withProblem(e.getMessage()));
        }
    }

    /** Stops one record past the limit, as {@link #rows} does. */
    private static List<Message> lines(Message whole, int maxRecords) {
        Charset charset = whole.body().charset();
        byte[] bytes = charset.equals(UTF_8) && Text.markedCharset(whole.body().bytes()) == null
                ? whole.body().bytes()
                : Text.decode(whole.body().bytes(), charset).getBytes(UTF_8);
        List<Message> records = new ArrayList<>();
        for (int start = 0; start < bytes.length && records.size() <= maxRecords; ) {
            int end = start;
            int lastMark = -1;
            for (; end < bytes.length && bytes[end] != '\n'; end++) {
                if (bytes[end] != ' ' && bytes[end] != '\t' && bytes[end] != '\r') {
                    lastMark = end;
                }
            }
            if (lastMark >= 0) {
                records.add(whole.withBody(Body.of(Arrays.copyOfRange(bytes, start, lastMark + 1), Body.JSON)));
            }
            start = end + 1;
        }
        return records;
    }

    private static List<Message> rows(Message whole, int maxRecords) {
        String text = Text.decode(whole.body().bytes(), whole.body().charset());
        List<List<String>> rows = CsvRecords.rows(text, (int) Math.min(Integer.MAX_VALUE, maxRecords + 2L));
        List<Message> records = new ArrayList<>();
        if (rows.isEmpty()) {
            return records;
        }
        List<String> names = rows.get(0);
        if ((long) String.join("", names).length() * rows.size() > MOST_REPEATED_CHARACTERS) {
            throw new IllegalArgumentException(
                    "the names of the columns would take more than 32 MiB over all rows; send it in parts");
        }
        rows.subList(1, rows.size()).forEach(cells -> records.add(CsvRecords.message(whole, names, cells)));
        return records;
    }
}
