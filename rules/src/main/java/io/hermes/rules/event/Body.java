package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** The type that a target is told. */
    public @Nullable String contentType() {
        return contentType != null && contentType.endsWith(ContentType.AS_TEXT)
                ? contentType.substring(0, contentType.length() - ContentType.AS_TEXT.length())
                : contentType;
    }

    /** The type to store, from which {@link #of} makes a body that reads the same. */
    public @Nullable String storedType() {
        return contentType;
    }

    /** Whether a name gives one value or a list, depending on how often it happens to occur: in XML and multipart. */
    public boolean listsOnlyWhatRepeats() {
        ContentType.Format format = ContentType.of(contentType).format();
        return format == ContentType.Format.XML || format == ContentType.Format.MULTIPART;
    }

    /** The parsed JSON (see {@link Json}), the fields of a form, XML or multipart, or else the text. */
    public @Nullable Object payload() {
        return parsed().payload();
    }

    /** Why the body is not in the format that it claims. Its payload is then the text, or a form's fields. */
    public Optional<String> problem() {
        return Optional.ofNullable(parsed().problem());
    }

    /**
     * The {@link #problem} that counts where no format or charset was asked for: broken JSON, and bytes against their
     * own charset. Any other body may be meant for a target that can read it.
     */
    public Optional<String> problemUnasked() {
        return problem()
                .filter(found -> ContentType.of(contentType).format() == ContentType.Format.JSON
                        || (!fits() && declaredCharset() != null));
    }

    /** About what it takes once parsed. It is worked out once, since thousands of events may share one envelope. */
    public long footprint() {
        if (footprint == 0) {
            footprint = Footprint.of(this);
        }
        return footprint;
    }

    /** The bytes as text, without a byte-order mark. What does not fit the charset is replaced. */
    public String asText() {
        return Text.withoutMark(new String(bytes, charset()));
    }

    Charset charset() {
        return Objects.requireNonNullElse(declaredCharset(), UTF_8);
    }

    /** What the content type declares, or else a byte-order mark, an XML declaration or a form's own field. */
    @Nullable
    Charset declaredCharset() {
        ContentType type = ContentType.of(contentType);
        if (type.declared() != null || type.format() == ContentType.Format.OTHER) {
            return type.declared();
        }
        Charset marked = Text.markedCharset(bytes);
        return marked != null
                ? marked
                : switch (type.format()) {
                    case XML -> Xml.ownCharset(bytes);
                    case FORM -> Form.ownCharset(bytes);
                    default -> null;
                };
    }

    /** Whether the bytes are text in their charset, whatever else may be wrong with them. */
    boolean fits() {
        return problem().filter(problem -> problem.contains(Text.MISFIT)).isEmpty();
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
        if (bytes.length == 0) {
            return new Parsed(
                    type.format() == ContentType.Format.JSON
                            ? null
                            : type.format() == ContentType.Format.FORM ? Map.of() : "",
                    null);
        }
        try {
            return switch (type.format()) {
                case JSON -> parseJson(type.charset());
                case FORM -> undeclaredJson(type.charset()).orElseGet(this::parseForm);
                case MULTIPART -> new Parsed(Multipart.read(bytes, String.valueOf(contentType), type.charset()), null);
                case XML -> new Parsed(Xml.read(Text.decode(bytes, charset())), null);
                case TEXT, CSV, JSON_LINES -> new Parsed(Text.decode(bytes, charset()), null);
                // These may well be binary.
                case UNSTATED -> undeclaredJson(UTF_8).orElseGet(() -> new Parsed(asText(), null));
                case OTHER -> new Parsed(asText(), null);
            };
        } catch (IllegalArgumentException e) {
            return new Parsed(asText(), e.getMessage());
        }
    }

    private Parsed parseJson(Charset charset) {
        try {
            return new Parsed(Json.read(charset.equals(UTF_8) ? bytes : asUtf8(charset)), null);
        } catch (IllegalArgumentException e) {
            return new Parsed(asText(), misfit().orElse("the body is not valid JSON: " + e.getMessage()));
        }
    }

    private byte[] asUtf8(Charset charset) {
        return Text.decode(bytes, charset).getBytes(UTF_8);
    }

    private Optional<String> misfit() {
        try {
            var unused = Text.decode(bytes, charset());
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private Optional<Parsed> undeclaredJson(Charset charset) {
        return startsLikeJson()
                ? Optional.of(parseJson(charset)).filter(json -> json.problem() == null)
                : Optional.empty();
    }

    // Byte-order marks are negative bytes, and the padding of UTF-16 is zero.
    boolean startsLikeJson() {
        for (byte b : bytes) {
            if (b > ' ') {
                return b == '{' || b == '[';
            }
        }
        return false;
    }

    private Parsed parseForm() {
        try {
            return form(formFields(), null);
        } catch (IllegalArgumentException misfit) {
            return form(Form.fields(asText().strip(), UTF_8), misfit.getMessage());
        }
    }

    private static Parsed form(Map<String, List<String>> sent, @Nullable String problem) {
        Map<String, Object> fields = new LinkedHashMap<>();
        sent.forEach((name, values) -> fields.put(name, values.size() == 1 ? values.get(0) : values));
        Parsed form = new Parsed(fields, problem);
        // GitHub and Slack wrap JSON in a form of one field.
        return problem == null && fields.size() == 1 && fields.get("payload") instanceof String wrapped
                ? text(wrapped).undeclaredJson(UTF_8).orElse(form)
                : form;
    }

    private Map<String, List<String>> formFields() {
        Charset charset = formCharset();
        return Form.canHoldAForm(charset)
                ? Form.fields(bytes, charset)
                : Form.fields(Text.decode(bytes, charset).strip(), UTF_8);
    }

    /** Alipay's content type says UTF-8 even where its field says GBK, so the field counts if the other does not fit. */
    Charset formCharset() {
        Charset declared = charset();
        Charset own = Form.ownCharset(bytes);
        return own == null || own.equals(declared) || Form.fits(bytes, declared) ? declared : own;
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
