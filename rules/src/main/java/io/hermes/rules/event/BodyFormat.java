package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.Format;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A collector's {@code format} and {@code charset}. They are written into a body's content type on arrival, so a stored
 * event reads the same on every pod, whatever becomes of its collector. The bytes stay as they came.
 */
public final class BodyFormat {
    /** Marks a message that is one record of a larger body. */
    public static final String RECORD_HEADER = "hermes-record";

    private static final Pattern LIKE_JSON = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");

    private final @Nullable Format format;
    private final @Nullable Charset charset;

    private BodyFormat(@Nullable Format format, @Nullable Charset charset) {
        this.format = format;
        this.charset = charset;
    }

    /** From settings that have been admitted. */
    public static BodyFormat of(@Nullable Format format, @Nullable String charset) {
        return new BodyFormat(format, charset == null ? null : charset(charset));
    }

    /** The charset of this name, or an IllegalArgumentException that says what would work. */
    public static Charset charset(String name) {
        Charset charset = Text.charsetNamed(name);
        // Those that cannot encode are the ones that guess.
        if (charset == null || !charset.canEncode()) {
            throw new IllegalArgumentException(
                    "there is no charset \"" + name + "\"; write a name such as UTF-8, UTF-16LE, GBK or windows-1252");
        }
        return charset;
    }

    /** The charset of the escapes in a URL. */
    public Charset urlCharset() {
        return charset != null && Form.canHoldAForm(charset) ? charset : UTF_8;
    }

    /** The message with its body labelled, or one message for each of its records. */
    public List<Message> read(Message message, int maxRecords) {
        return records(message.withBody(label(message.body())), maxRecords);
    }

    /** Cutting a body changes what its target gets, so it takes a {@code format}. */
    public boolean cuts(Body body) {
        return format != null && Records.areIn(body);
    }

    /** The records of a labelled message, or else the message itself. */
    public List<Message> records(Message message, int maxRecords) {
        return cuts(message.body()) ? Records.of(message, maxRecords) : List.of(message);
    }

    /** Why a labelled body is undecodable. */
    public Optional<String> problem(Body body) {
        return format == null && charset == null ? body.problemUnasked() : body.problem();
    }

    /** Labels one line of a larger body. */
    public Body record(Body line) {
        Body body = label(line);
        ContentType type = ContentType.of(body.storedType());
        return type.format() == ContentType.Format.JSON_LINES
                ? Body.of(body.bytes(), withCharset(Body.JSON, type.declared()))
                : body;
    }

    /** The same bytes under a content type that says how they are read. */
    public Body label(Body sent) {
        return inCharset(typed(sent));
    }

    /** The first half of {@link #label}, which parses nothing. */
    public Body typed(Body sent) {
        return format == null || format == Format.Auto || sent.bytes().length == 0
                ? sent
                : Body.of(sent.bytes(), typeOf(sent, format));
    }

    /** The second half, which may parse the body to learn whether it fits the charset that it declares. */
    public Body inCharset(Body body) {
        if (charset == null || body.bytes().length == 0) {
            return body;
        }
        ContentType.Format read = ContentType.of(body.storedType()).format();
        if (read == ContentType.Format.OTHER || (body.declaredCharset() != null && body.fits())) {
            return body;
        }
        if (read != ContentType.Format.UNSTATED) {
            return Body.of(body.bytes(), withCharset(requireNonNullElse(body.storedType(), ""), charset));
        }
        Body json = Body.of(body.bytes(), withCharset(Body.JSON, charset));
        return json.startsLikeJson() && json.problem().isEmpty()
                ? json
                : Body.of(body.bytes(), withCharset("text/plain", charset));
    }

    /** A form's type with the charset that only its field names, since a target would go by the type. */
    public static @Nullable String typeWithOwnCharset(Body body) {
        boolean form = ContentType.of(body.storedType()).format() == ContentType.Format.FORM;
        return form && !body.formCharset().equals(UTF_8)
                ? withCharset(requireNonNullElse(body.storedType(), ""), body.formCharset())
                : body.storedType();
    }

    /** What to add to a message that says that this payload has no fields. */
    public static String remedyFor(@Nullable Object payload) {
        return payload instanceof String text && LIKE_JSON.matcher(text).lookingAt()
                ? "; to read JSON that is sent as text, set the collector's format: Json, or a broker's contentType"
                : "";
    }

    /** A stored body without what a collector's settings may have added to its type. */
    public static Body unlabelled(Body stored) {
        String type = stored.contentType();
        return Body.of(stored.bytes(), type == null ? null : ContentType.withoutCharset(type));
    }

    /** The sender's own type stays wherever it agrees with the format. */
    private static @Nullable String typeOf(Body sent, Format format) {
        String header = sent.contentType();
        ContentType claimed = ContentType.of(header);
        return switch (format) {
            case Auto -> header;
            case Json -> keptOr(sent, ContentType.Format.JSON, Body.JSON);
            case JsonLines -> keptOr(sent, ContentType.Format.JSON_LINES, "application/x-ndjson");
            case Form -> keptOr(sent, ContentType.Format.FORM, "application/x-www-form-urlencoded");
            case Multipart -> keptOr(sent, ContentType.Format.MULTIPART, Multipart.typeOf(sent.bytes()));
            case Xml -> keptOr(sent, ContentType.Format.XML, "application/xml");
            case Csv -> keptOr(sent, ContentType.Format.CSV, "text/csv");
            case Text ->
                switch (claimed.format()) {
                    case TEXT -> header;
                    case UNSTATED -> "text/plain";
                    default -> header + ContentType.AS_TEXT;
                };
        };
    }

    private static @Nullable String keptOr(Body sent, ContentType.Format wanted, String otherwise) {
        ContentType claimed = ContentType.of(sent.contentType());
        return claimed.format() == wanted ? sent.contentType() : withCharset(otherwise, claimed.declared());
    }

    private static String withCharset(String type, @Nullable Charset charset) {
        if (charset == null) {
            return type;
        }
        String asText = type.endsWith(ContentType.AS_TEXT) ? ContentType.AS_TEXT : "";
        return ContentType.withoutCharset(type.substring(0, type.length() - asText.length())) + "; charset="
                + charset.name() + asText;
    }
}
