package io.hermes.rules.event;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * A body as a person reads it: in its charset, and without the escapes of JSON, XML or a form. It need not parse.
 *
 * @param wasForm whether a form's escapes were resolved
 */
public record BodyText(String text, boolean wasForm) {
    private static final int LARGEST_INFLATED = 4 << 20;
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    private static final String ESCAPES = "\"/\\bfnrt";
    private static final String ESCAPED = "\"/\\\b\f\n\r\t";
    // Only a quote and a slash, since the other escapes also occur in plain text, as in C:\new.
    private static final int UNMISTAKABLE = 2;

    public static BodyText of(Body body) {
        ContentType type = ContentType.of(body.contentType());
        String text = body.asText();
        if (type.format() != ContentType.Format.OTHER
                && type.format() != ContentType.Format.MULTIPART
                && text.indexOf('\0') >= 0
                && !(body.payload() instanceof String)) {
            text = Json.text(body.payload()); // It is UTF-16 or UTF-32, which only the parser detects.
        }
        if (type.format() == ContentType.Format.JSON || startsLikeJson(text)) {
            // The second pass is for JSON within a string.
            return new BodyText(unescape(withoutJsonEscapes(text), UNMISTAKABLE), false);
        } else if (type.format() == ContentType.Format.FORM) {
            String fields = Form.readable(body.bytes(), body.formCharset());
            return new BodyText(
                    unescape(fields, fields.startsWith("payload=") ? ESCAPES.length() : UNMISTAKABLE), true);
        }
        return new BodyText(type.format() == ContentType.Format.XML ? Xml.withoutEscapes(text) : text, false);
    }

    /** What a gzip body holds, up to 4 MiB of it. Any other body is returned as it is. */
    public static Body inflated(Body body) {
        byte[] bytes = body.bytes();
        if (bytes.length < 2 || bytes[0] != 0x1f || bytes[1] != (byte) 0x8b) {
            return body;
        }
        try (var in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            String type = body.contentType();
            return Body.of(in.readNBytes(LARGEST_INFLATED), type == null || type.contains("gzip") ? null : type);
        } catch (IOException notGzip) {
            return body;
        }
    }

    public static String withoutJsonEscapes(String text) {
        return unescape(text, ESCAPES.length());
    }

    public static String withoutFormEscapes(String text, Charset charset) {
        return URLDecoder.decode(LONE_PERCENT.matcher(text).replaceAll("%25"), charset);
    }

    private static boolean startsLikeJson(String text) {
        String start = text.stripLeading();
        return start.startsWith("{") || start.startsWith("[");
    }

    /** Resolves Unicode escapes and the first {@code kinds} of the others. What is no escape stays. */
    private static String unescape(String text, int kinds) {
        int at = text.indexOf('\\');
        if (at < 0) {
            return text;
        }
        var plain = new StringBuilder(text.length());
        int copied = 0;
        for (; at >= 0 && at + 1 < text.length(); at = text.indexOf('\\', Math.max(copied, at + 1))) {
            int kind = ESCAPES.indexOf(text.charAt(at + 1));
            if (kind >= 0 && kind < kinds) {
                plain.append(text, copied, at).append(ESCAPED.charAt(kind));
                copied = at + 2;
            } else if (text.charAt(at + 1) == 'u' && hasFourHexDigits(text, at + 2)) {
                plain.append(text, copied, at).append((char) HexFormat.fromHexDigits(text, at + 2, at + 6));
                copied = at + 6;
            }
        }
        return plain.append(text, copied, text.length()).toString();
    }

    private static boolean hasFourHexDigits(String text, int from) {
        int end = from;
        while (end < from + 4 && end < text.length() && HexFormat.isHexDigit(text.charAt(end))) {
            end++;
        }
        return end == from + 4;
    }
}
