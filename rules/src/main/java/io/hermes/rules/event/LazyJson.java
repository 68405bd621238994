package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Maps and lists over the tape of a {@link JsonScanner}. A value is made when it is asked for. */
final class LazyJson {
    // Up to this many entries, looking through them beats building a table.
    private static final int NARROW = 128;

    private final byte[] bytes;
    private final int[] tape;
    private final Map<Integer, Map<String, @Nullable Object>> wideObjects = new ConcurrentHashMap<>();
    private final Map<Integer, List<@Nullable Object>> wideArrays = new ConcurrentHashMap<>();

    LazyJson(byte[] bytes, int[] tape) {
        this.bytes = bytes;
        this.tape = tape;
    }

    @Nullable
    Object value(int place) {
        int start = tape[place];
        return switch (bytes[start]) {
            case '"' -> string(place);
            case '{' -> new Fields(place);
            case '[' ->
                next(place) - place > 2 * NARROW
                        ? wideArrays.computeIfAbsent(place, Elements::new)
                        : new Elements(place);
            case 't' -> true;
            case 'f' -> false;
            case 'n' -> null;
            default -> Json.number(new String(bytes, start, tape[place + 1] - start, ISO_8859_1));
        };
    }

    String string(int place) {
        int start = tape[place];
        int end = tape[place + 1];
        return end > 0
                ? new String(bytes, start + 1, end - start - 2, ISO_8859_1)
                : String.valueOf(Json.readEagerly(bytes, start, -end - start));
    }

    int next(int place) {
        byte first = bytes[tape[place]];
        return first == '{' || first == '[' ? tape[place + 1] : place + 2;
    }

    private boolean isNamed(int place, String name) {
        int start = tape[place] + 1;
        int end = tape[place + 1];
        if (end < 0) {
            return string(place).equals(name);
        }
        if (end - 1 - start != name.length()) {
            return false;
        }
        for (int i = 0; i < name.length(); i++) {
            if (bytes[start + i] != name.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private final class Fields extends AbstractMap<String, @Nullable Object> {
        private static final int ABSENT = -1;
        private static final int TOO_WIDE = -2;

        private final int place;
        private volatile @Nullable Map<String, @Nullable Object> table;

        Fields(int place) {
            this.place = place;
        }

        @Override
        public @Nullable Object get(Object name) {
            int found = find(name);
            return found == TOO_WIDE ? table().get(name) : found == ABSENT ? null : value(found);
        }

        @Override
        public boolean containsKey(Object name) {
            int found = find(name);
            return found == TOO_WIDE ? table().containsKey(name) : found != ABSENT;
        }

        @Override
        public Set<Entry<String, @Nullable Object>> entrySet() {
            return table().entrySet();
        }

        // Of two fields with one name the last counts, as in every common parser.
        private int find(Object name) {
            int found = ABSENT;
            int seen = 0;
            for (int at = place + 2, end = tape[place + 1]; at < end; at = next(at + 2)) {
                if (++seen > NARROW) {
                    return TOO_WIDE;
                }
                if (name instanceof String text && isNamed(at, text)) {
                    found = at + 2;
                }
            }
            return found;
        }

        private Map<String, @Nullable Object> table() {
            Map<String, @Nullable Object> known = table;
            if (known == null) {
                known = find("") == TOO_WIDE ? wideObjects.computeIfAbsent(place, wide -> read()) : read();
                table = known;
            }
            return known;
        }

        private Map<String, @Nullable Object> read() {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (int at = place + 2; at < tape[place + 1]; at = next(at + 2)) {
                fields.put(string(at), value(at + 2));
            }
            return Collections.unmodifiableMap(fields);
        }
    }

    private final class Elements extends AbstractList<@Nullable Object> implements RandomAccess {
        private final int[] places;

        Elements(int place) {
            int count = 0;
            for (int at = place + 2; at < tape[place + 1]; at = next(at)) {
                count++;
            }
            places = new int[count];
            for (int i = 0, at = place + 2; i < count; i++, at = next(at)) {
                places[i] = at;
            }
        }

        @Override
        public @Nullable Object get(int index) {
            return value(places[index]);
        }

        @Override
        public int size() {
            return places.length;
        }
    }
}
