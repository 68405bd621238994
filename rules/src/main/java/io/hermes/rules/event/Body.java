package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bytes and their content type. The payload is read from these two alone, on first use. */
public final class Body {
    public static final String JSON = "application/json";
    public static final String TEXT = "text/plain; charset=utf-8";

    private record Parsed(
            @Nullable Object payload, @Nullable String problem) {}

    private final byte[] bytes;
    private final @Nullable String contentType;
    private volatile @Nullable Parsed parsed;
    private volatile long footprint;

    private Body(byte[] bytes, @Nullable String contentType) {
        this.bytes = bytes;
        this.contentType = contentType;
    }

    /** Wraps the bytes without copying them. */
    public static Body of(byte[] bytes, @Nullable String contentType) {
        return new Body(bytes, contentType);
    }

    /** The same for JSON whose {@link JsonScanner} tape is known. */
    static Body ofScanned(byte[] bytes, @Nullable String contentType, int[] tape) {
        var body = new Body(bytes, contentType);
        if (JSON.equals(contentType)) {
            body.parsed = new Parsed(new LazyJson(bytes, tape).value(0), null);
        }
        return body;
    }

    public static Body json(@Nullable Object value) {
        return new Body(Json.write(value), JSON);
    }

    public static Body text(String text) {
        return new Body(text.getBytes(UTF_8), TEXT);
    }

    /** The bytes themselves, not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public @Nullable String contentType() {
        return contentType;
    }

    /** The parsed JSON (see {@link Json}), a form's fields (a list where one repeats), or else the text. */
    public @Nullable Object payload() {
        return parsed().payload();
    }

    /** Why the body is not in the format that it claims. Its payload is then the text. */
    public Optional<String> problem() {
        return Optional.ofNullable(parsed().problem());
    }

    /** About what it takes once parsed. It is worked out once, since thousands of events may share one envelope. */
    public long footprint() {
        if (footprint == 0) {
            footprint = Footprint.of(bytes, false);
        }
        return footprint;
    }

    /** The bytes as text, in the declared charset or else UTF-8, without a byte-order mark. */
    public String asText() {
        String text = new String(bytes, ContentType.of(contentType).charset());
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private Parsed parsed() {
        Parsed known = parsed;
        if (known == null) {
            known = parse(ContentType.of(contentType));
            parsed = known;
        }
        return known;
    }

    private Parsed parse(ContentType type) {
        return switch (type.format()) {
            case JSON -> parseJson(type.charset());
            case FORM -> undeclaredJson(type.charset()).orElseGet(() -> parseForm(type.charset()));
            case UNSTATED -> undeclaredJson(type.charset()).orElseGet(() -> new Parsed(asText(), null));
            case OTHER -> new Parsed(asText(), null);
        };
    }

    private Parsed parseJson(Charset charset) {
        try {
            return new Parsed(Json.read(charset.equals(UTF_8) ? bytes : asText().getBytes(UTF_8)), null);
        } catch (IllegalArgumentException e) {
            return new Parsed(asText(), "the body is not valid JSON: " + e.getMessage());
        }
    }

    private Optional<Parsed> undeclaredJson(Charset charset) {
        return startsLikeJson()
                ? Optional.of(parseJson(charset)).filter(json -> json.problem() == null)
                : Optional.empty();
    }

    // Byte-order marks are negative bytes, and the padding of UTF-16 is zero.
    private boolean startsLikeJson() {
        for (byte b : bytes) {
            if (b > ' ') {
                return b == '{' || b == '[';
            }
        }
        return false;
    }

    private Parsed parseForm(Charset charset) {
        Map<String, Object> fields = new LinkedHashMap<>();
        try {
            Form.fields(asText().strip(), charset)
                    .forEach((name, values) -> fields.put(name, values.size() == 1 ? values.get(0) : values));
        } catch (IllegalArgumentException e) {
            return new Parsed(asText(), "the body is not a valid form: a % is not followed by two hex digits");
        }
        Parsed form = new Parsed(fields, null);
        // GitHub and Slack wrap JSON in a form of one field.
        return fields.size() == 1 && fields.get("payload") instanceof String wrapped
                ? text(wrapped).undeclaredJson(UTF_8).orElse(form)
                : form;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Body body
                && Arrays.equals(bytes, body.bytes)
                && Objects.equals(contentType, body.contentType);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return bytes.length + " bytes of " + Objects.requireNonNullElse(contentType, "no stated type");
    }
}
