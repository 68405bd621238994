package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Replaces values in a JSON body by copying the bytes around them, without building the other values. */
public final class JsonMask {
    /** A way to values. Each step tests the name of a field, or the index of an element. */
    public record Path(List<Predicate<Object>> steps) {}

    private final byte[] bytes;
    private final int[] tape;
    private final LazyJson json;
    private final BitSet replaced = new BitSet();

    private JsonMask(byte[] bytes, int[] tape) {
        this.bytes = bytes;
        this.tape = tape;
        json = new LazyJson(bytes, tape);
    }

    /**
     * Gives compact JSON, or the body itself if no path leads anywhere. It gives nothing unless the body is declared as
     * JSON, and is an object or a list in UTF-8.
     */
    public static Optional<Body> replace(Body body, List<Path> paths, byte[] replacement) {
        ContentType type = ContentType.of(body.storedType());
        int[] tape = type.format() == ContentType.Format.JSON && type.charset().equals(UTF_8)
                ? JsonScanner.scan(body.bytes())
                : null;
        if (tape == null) {
            return Optional.empty();
        }
        var mask = new JsonMask(body.bytes(), tape);
        if (!mask.isContainer(0)) {
            return Optional.empty();
        }
        paths.forEach(path -> mask.mark(0, path.steps(), 0));
        if (mask.replaced.isEmpty()) {
            return Optional.of(body);
        }
        var out = ByteBuffer.allocate(body.bytes().length + mask.replaced.cardinality() * replacement.length);
        mask.write(0, replacement, out);
        return Optional.of(Body.of(Arrays.copyOf(out.array(), out.position()), Body.JSON));
    }

    private void mark(int place, List<Predicate<Object>> steps, int step) {
        if (step == steps.size()) {
            replaced.set(place);
        } else if (isContainer(place)) {
            boolean named = isObject(place);
            for (int at = place + 2, index = 0; at < json.next(place); index++) {
                int value = named ? at + 2 : at;
                if (steps.get(step).test(named ? json.string(at) : index)) {
                    mark(value, steps, step + 1);
                }
                at = json.next(value);
            }
        }
    }

    private void write(int place, byte[] replacement, ByteBuffer out) {
        if (replaced.get(place)) {
            out.put(replacement);
        } else if (isContainer(place)) {
            boolean named = isObject(place);
            out.put(bytes[tape[place]]);
            for (int at = place + 2, index = 0; at < json.next(place); at = json.next(at), index++) {
                if (index > 0) {
                    out.put((byte) (named && index % 2 == 1 ? ':' : ','));
                }
                write(at, replacement, out);
            }
            out.put((byte) (named ? '}' : ']'));
        } else {
            out.put(bytes, tape[place], Math.abs(tape[place + 1]) - tape[place]);
        }
    }

    private boolean isObject(int place) {
        return bytes[tape[place]] == '{';
    }

    private boolean isContainer(int place) {
        return isObject(place) || bytes[tape[place]] == '[';
    }
}
