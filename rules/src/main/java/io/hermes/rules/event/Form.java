package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The {@code application/x-www-form-urlencoded} format, of forms and of query strings. As in browsers, a % that starts
 * no escape is itself.
 */
public final class Form {
    private Form() {}

    /** Gives each field's values, in the order sent. What does not fit the charset keeps its escapes. */
    public static Map<String, List<String>> fields(String text, Charset charset) {
        return fields(text, part -> unescapeOrKeep(part.replace('+', ' '), charset));
    }

    /**
     * The same for a body.
     *
     * @throws IllegalArgumentException if a name or value does not fit the charset
     */
    public static Map<String, List<String>> fields(byte[] body, Charset charset) {
        CharsetDecoder decoder = charset.newDecoder();
        String text = new String(body, ISO_8859_1).trim();
        return fields(text.startsWith("\u00EF\u00BB\u00BF") ? text.substring(3) : text, part -> {
            try {
                return decoder.decode(unescape(part.replace('+', ' ').getBytes(ISO_8859_1)))
                        .toString();
            } catch (CharacterCodingException e) {
                throw Text.misfit(charset, "a field of the form", e);
            }
        });
    }

    /** Resolves percent escapes, unless what they give does not fit the charset. */
    public static String unescapeOrKeep(String text, Charset charset) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        try {
            return charset.newDecoder().decode(unescape(text.getBytes(charset))).toString();
        } catch (CharacterCodingException misfit) {
            return text;
        }
    }

    /** The charset that a form names in a field of its own, as browsers, Alipay and PayPal do. */
    static @Nullable Charset ownCharset(byte[] body) {
        String text = "&" + new String(body, ISO_8859_1).trim() + "&";
        for (String field : List.of("&_charset_=", "&charset=")) {
            int at = text.indexOf(field);
            if (at >= 0) {
                Charset named = Text.charsetNamed(text.substring(at + field.length(), text.indexOf('&', at + 1)));
                return named != null && canHoldAForm(named) ? named : null;
            }
        }
        return null;
    }

    static boolean fits(byte[] body, Charset charset) {
        try {
            var unused = charset.newDecoder().decode(unescape(body.clone()));
            return true;
        } catch (CharacterCodingException misfit) {
            return false;
        }
    }

    /** Whether ASCII reads as itself, which it does not in UTF-16. */
    public static boolean canHoldAForm(Charset charset) {
        return charset.canEncode() && new String(new byte[] {'a', '='}, charset).equals("a=");
    }

    private static Map<String, List<String>> fields(String text, UnaryOperator<String> decode) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        for (String pair : Splitter.on('&').omitEmptyStrings().split(text)) {
            int equals = pair.indexOf('=');
            String name = decode.apply(equals < 0 ? pair : pair.substring(0, equals));
            String value = equals < 0 ? "" : decode.apply(pair.substring(equals + 1));
            fields.computeIfAbsent(name, absent -> new ArrayList<>(1)).add(value);
        }
        return fields;
    }

    // URLDecoder decodes each run of escapes alone, which breaks a GBK character whose second byte is a letter.
    private static ByteBuffer unescape(byte[] bytes) {
        int length = 0;
        for (int i = 0; i < bytes.length; i++) {
            byte next = bytes[i];
            if (next == '%'
                    && i + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[i + 1])
                    && HexFormat.isHexDigit(bytes[i + 2])) {
                next = (byte) (HexFormat.fromHexDigit(bytes[i + 1]) << 4 | HexFormat.fromHexDigit(bytes[i + 2]));
                i += 2;
            }
            bytes[length++] = next;
        }
        return ByteBuffer.wrap(bytes, 0, length);
    }

    /** The whole of a form as a person reads it. What does not fit is replaced. */
    static String readable(byte[] body, Charset charset) {
        String text = new String(body, ISO_8859_1).replace('+', ' ');
        return charset.decode(unescape(text.getBytes(ISO_8859_1))).toString();
    }
}
