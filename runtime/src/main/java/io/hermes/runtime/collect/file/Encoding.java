package io.hermes.runtime.collect.file;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.event.Text;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which charset a file is in, and how its ASCII characters are found without decoding it. */
final class Encoding {
    /** How much of a file's start tells its charset. */
    static final int TELLING_BYTES = 4;

    private final Charset charset;
    private final int width;

    Encoding(Charset charset) {
        this.charset = charset;
        width = "\n\n".getBytes(charset).length - "\n".getBytes(charset).length;
    }

    /** A byte-order mark outranks the setting, so that one folder can hold files from several programs. */
    static Charset charsetOf(byte[] start, @Nullable String configured) {
        Optional<Charset> marked = Optional.ofNullable(Text.markedCharset(start));
        Charset set = configured == null ? null : Charset.forName(configured);
        if (set != null && !set.name().equals("UTF-16")) {
            return marked.orElse(set);
        }
        return marked.or(() -> unmarkedUtf16(start)).orElse(set == null ? UTF_8 : UTF_16BE);
    }

    /** No other text has a zero in every second byte. */
    private static Optional<Charset> unmarkedUtf16(byte[] start) {
        if (start.length < TELLING_BYTES) {
            return Optional.empty();
        }
        if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) {
            return Optional.of(UTF_16LE);
        }
        return start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0
                ? Optional.of(UTF_16BE)
                : Optional.empty();
    }

    Charset charset() {
        return charset;
    }

    /** How many bytes an ASCII character takes. */
    int width() {
        return width;
    }

    /** What {@link #unitAt} gives for this ASCII character. */
    int unitOf(char character) {
        byte[] bytes = String.valueOf(character).getBytes(charset);
        return unitAt(bytes, bytes.length - width);
    }

    int unitAt(byte[] bytes, int index) {
        int unit = bytes[index] & 0xFF;
        for (int i = 1; i < width; i++) {
            unit = unit << 8 | (bytes[index + i] & 0xFF);
        }
        return unit;
    }
}
