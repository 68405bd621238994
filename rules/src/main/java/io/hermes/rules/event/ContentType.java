package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a Content-Type header claims of a body. It is read leniently, since senders write such things as
 * {@code application/x-www-form-urlencoded; text/html; charset=utf-8}.
 *
 * @param declared the charset that it names, if Java knows it
 */
record ContentType(Format format, @Nullable Charset declared) {
    /** Ends the stored type of a body that its collector reads as text, whatever it claims. No target is sent it. */
    static final String AS_TEXT = "; hermes-format=text";

    enum Format {
        JSON,
        JSON_LINES,
        FORM,
        MULTIPART,
        XML,
        CSV,
        TEXT,
        UNSTATED,
        OTHER
    }

    private static final ContentType JSON = new ContentType(Format.JSON, null);
    private static final ContentType JSON_IN_UTF_8 = new ContentType(Format.JSON, UTF_8);
    private static final ContentType UNSTATED = new ContentType(Format.UNSTATED, null);
    private static final Pattern TYPE = Pattern.compile("\\s*([\\w.+-]+)/([\\w.+-]+)");
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*[\"']?([^\\s;,\"']*)[\"']?");

    /** Reads the header. One that starts with no type claims nothing. */
    static ContentType of(@Nullable String header) {
        if (header == null) {
            return UNSTATED;
        } else if (header.equals(Body.JSON)) {
            return JSON;
        } else if (header.equalsIgnoreCase("application/json; charset=utf-8")) {
            return JSON_IN_UTF_8;
        }
        Matcher type = TYPE.matcher(header.toLowerCase(Locale.ROOT));
        if (!type.lookingAt()) {
            return UNSTATED;
        }
        Matcher charset = CHARSET.matcher(header);
        return new ContentType(
                header.endsWith(AS_TEXT) ? Format.TEXT : format(type.group(1), type.group(2)),
                charset.find() ? Text.charsetNamed(charset.group(1)) : null);
    }

    /** The declared charset, or else UTF-8. */
    Charset charset() {
        return requireNonNullElse(declared, UTF_8);
    }

    static String withoutCharset(String header) {
        return CHARSET.matcher(header).replaceAll("");
    }

    private static Format format(String type, String subtype) {
        return switch (subtype) {
            case "json" -> Format.JSON;
            case "x-ndjson", "ndjson", "jsonl", "jsonlines", "x-jsonlines" -> Format.JSON_LINES;
            case "x-www-form-urlencoded" -> Format.FORM;
            case "xml" -> Format.XML;
            case "csv" -> Format.CSV;
            default -> {
                if (subtype.endsWith("+json")) {
                    yield Format.JSON;
                } else if (type.equals("application") && subtype.endsWith("+xml")) {
                    yield Format.XML;
                }
                yield type.equals("multipart") ? Format.MULTIPART : type.equals("text") ? Format.TEXT : Format.OTHER;
            }
        };
    }
}
