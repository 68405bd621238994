package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A value within JSON that carries bodies. It can be cut out as it was sent, and is then not scanned again. */
public final class JsonPart {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    // Beyond a body's own limit, so that one that is too deep does not spoil its neighbours.
    private static final int MAX_DEPTH = 1000;

    private record Whole(byte[] bytes, int[] tape, LazyJson json, boolean shallow) {}

    private final Whole whole;
    private final int place;
    private final int start;
    private final int end;

    /** Only space lies between the value's end and the limit. */
    private JsonPart(Whole whole, int place, int limit) {
        this.whole = whole;
        this.place = place;
        start = whole.tape()[place];
        end = beforeSpace(limit);
    }

    /** Gives nothing unless the bytes are one JSON value in UTF-8. */
    public static Optional<JsonPart> of(byte[] bytes) {
        int from = Arrays.mismatch(bytes, BYTE_ORDER_MARK) == BYTE_ORDER_MARK.length ? BYTE_ORDER_MARK.length : 0;
        int[] shallow = JsonScanner.scan(bytes, from, Json.MAX_DEPTH);
        return Optional.ofNullable(shallow != null ? shallow : JsonScanner.scan(bytes, from, MAX_DEPTH))
                .map(tape -> new Whole(bytes, tape, new LazyJson(bytes, tape), shallow != null))
                .map(whole -> new JsonPart(whole, 0, bytes.length));
    }

    public boolean isObject() {
        return whole.bytes()[start] == '{';
    }

    public boolean isArray() {
        return whole.bytes()[start] == '[';
    }

    public boolean isString() {
        return whole.bytes()[start] == '"';
    }

    public boolean isNull() {
        return whole.bytes()[start] == 'n';
    }

    /** A string's characters. Anything else is given as it was written. */
    public String text() {
        return isString() ? whole.json().string(place) : new String(whole.bytes(), start, end - start, UTF_8);
    }

    /** The first elements of an array. */
    public List<JsonPart> elements(int most) {
        List<JsonPart> elements = new ArrayList<>();
        for (int at = place + 2; at < after(place) && elements.size() < most; at = after(at)) {
            elements.add(member(at));
        }
        return elements;
    }

    /** Visits the fields of an object in the order written. */
    public void forEachField(BiConsumer<String, JsonPart> visitor) {
        for (int at = place + 2; at < after(place); at = after(at + 2)) {
            visitor.accept(whole.json().string(at), member(at + 2));
        }
    }

    /** A copy, which keeps nothing of the whole alive. */
    public Body cut(@Nullable String contentType) {
        byte[] bytes = Arrays.copyOfRange(whole.bytes(), start, end);
        return whole.shallow()
                ? Body.ofScanned(bytes, contentType, JsonScanner.cut(whole.bytes(), whole.tape(), place, after(place)))
                : Body.of(bytes, contentType);
    }

    /** A member is followed by a comma and the next one, or by the bracket that ends this part. */
    private JsonPart member(int at) {
        int next = after(at);
        return new JsonPart(whole, at, (next < after(place) ? beforeSpace(whole.tape()[next]) : end) - 1);
    }

    private int after(int at) {
        return whole.json().next(at);
    }

    private int beforeSpace(int limit) {
        int at = limit;
        while (whole.bytes()[at - 1] <= ' ') {
            at--;
        }
        return at;
    }
}
