package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Bytes as text, in a charset that somebody named. Nothing is guessed, and nothing is replaced. */
public final class Text {
    static final String MISFIT = " does not fit; have the sender declare its charset, or set the collector's charset";

    private Text() {}

    /**
     * Gives the text without its byte-order mark.
     *
     * @throws IllegalArgumentException with the place, if the bytes do not fit
     */
    public static String decode(byte[] bytes, Charset charset) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            return withoutMark(charset.newDecoder().decode(in).toString());
        } catch (CharacterCodingException e) {
            throw misfit(charset, "byte " + (in.position() + 1), e);
        }
    }

    static IllegalArgumentException misfit(Charset charset, String what, Exception cause) {
        return new IllegalArgumentException("the body is not valid " + charset + ": " + what + MISFIT, cause);
    }

    static String withoutMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** The charset that a byte-order mark declares. */
    public static @Nullable Charset markedCharset(byte[] bytes) {
        if (startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
            return UTF_8;
        } else if (startsWith(bytes, 0xFF, 0xFE, 0, 0) || startsWith(bytes, 0, 0, 0xFE, 0xFF)) {
            return Charset.forName(bytes[0] == 0 ? "UTF-32BE" : "UTF-32LE");
        }
        return startsWith(bytes, 0xFF, 0xFE) ? UTF_16LE : startsWith(bytes, 0xFE, 0xFF) ? UTF_16BE : null;
    }

    /** Null if Java knows none of this name. */
    public static @Nullable Charset charsetNamed(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            return null;
        }
    }

    private static boolean startsWith(byte[] bytes, int... start) {
        for (int i = 0; i < start.length; i++) {
            if (i == bytes.length || bytes[i] != (byte) start[i]) {
                return false;
            }
        }
        return true;
    }
}
