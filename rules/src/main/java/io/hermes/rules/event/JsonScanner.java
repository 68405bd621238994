package io.hermes.rules.event;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Checks that bytes are JSON in UTF-8, and notes where each name and value stands. It builds no values: every body
 * must be checked, but routes read only a few fields of one.
 *
 * <p>The notes are a tape with two numbers for each name or value, in the order written. The first is its offset. The
 * second is, for an object or array, the place on the tape after its contents; and for anything else, the offset of
 * its end, negated if it is a string with an escape or a byte that is not ASCII.
 */
final class JsonScanner {
    private static final int INVALID = -1;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    private final byte[] bytes;
    private final int maxDepth;
    private int[] tape;
    private int size;

    private JsonScanner(byte[] bytes, int maxDepth) {
        this.bytes = bytes;
        this.maxDepth = maxDepth;
        this.tape = new int[16 + 2 * Math.min(bytes.length / 7, 256 + Math.min(bytes.length / 16, 1 << 16))];
    }

    /** Gives the tape, or null if the bytes are anything but one value within the limits. */
    static int @Nullable [] scan(byte[] bytes) {
        return scan(bytes, 0, Json.MAX_DEPTH);
    }

    static int @Nullable [] scan(byte[] bytes, int from, int maxDepth) {
        JsonScanner scanner = new JsonScanner(bytes, maxDepth);
        int end = scanner.value(scanner.skipSpace(from), 0);
        return end != INVALID && scanner.skipSpace(end) == bytes.length ? scanner.tape : null;
    }

    /** The tape that the value between these places would have if it stood alone. */
    static int[] cut(byte[] bytes, int[] tape, int from, int to) {
        int[] part = new int[to - from];
        int offset = tape[from];
        for (int i = 0; i < part.length; i += 2) {
            int start = tape[from + i];
            int end = tape[from + i + 1];
            part[i] = start - offset;
            part[i + 1] = bytes[start] == '{' || bytes[start] == '[' ? end - from : end - Integer.signum(end) * offset;
        }
        return part;
    }

    // Each of these takes the offset at which something starts, and gives the offset after it.

    private int value(int at, int depth) {
        return switch (peek(at)) {
            case '"' -> string(at);
            case '{' -> container(at, '}', depth + 1);
            case '[' -> container(at, ']', depth + 1);
            case 't' -> literal(at, "true");
            case 'f' -> literal(at, "false");
            case 'n' -> literal(at, "null");
            default -> number(at);
        };
    }

    private int container(int start, int close, int depth) {
        if (depth > maxDepth) {
            return INVALID;
        }
        int place = size;
        note(start, 0);
        int at = skipSpace(start + 1);
        if (peek(at) != close) {
            while (true) {
                if (close == '}') {
                    at = name(at);
                    if (at == INVALID) {
                        return INVALID;
                    }
                }
                at = peek(at) == '"' ? string(at) : value(at, depth);
                if (at == INVALID) {
                    return INVALID;
                }
                at = skipSpace(at);
                if (peek(at) != ',') {
                    break;
                }
                at = skipSpace(at + 1);
            }
        }
        tape[place + 1] = size;
        return peek(at) == close ? at + 1 : INVALID;
    }

    private int name(int start) {
        int end = peek(start) == '"' ? string(start) : INVALID;
        if (end == INVALID) {
            return INVALID;
        }
        int colon = skipSpace(end);
        return peek(colon) == ':' ? skipSpace(colon + 1) : INVALID;
    }

    private int string(int start) {
        int at = skipPlain(start + 1);
        if (peek(at) == '"') {
            note(start, at + 1);
            return at + 1;
        }
        return unusualString(start, at);
    }

    private int unusualString(int start, int from) {
        int at = from;
        while (peek(at) != '"') {
            at = peek(at) == '\\' ? escape(at) : multibyte(at);
            if (at == INVALID) {
                return INVALID;
            }
            at = skipPlain(at);
        }
        note(start, -(at + 1));
        return at + 1;
    }

    // Eight bytes at a time: a byte's top bit gets set if it is a quote, a backslash, a control or not ASCII.
    private int skipPlain(int from) {
        int at = from;
        for (; at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long stops = (((word ^ (ONES * '"')) - ONES) | ((word ^ (ONES * '\\')) - ONES) | (word - ONES * ' ') | word)
                    & (ONES << 7);
            if (stops != 0) {
                return at + (Long.numberOfTrailingZeros(stops) >>> 3);
            }
        }
        while (peek(at) >= ' ' && peek(at) != '"' && peek(at) != '\\') {
            at++;
        }
        return at;
    }

    private int escape(int at) {
        if (peek(at + 1) != 'u') {
            return "\"\\/bfnrt".indexOf(peek(at + 1)) >= 0 ? at + 2 : INVALID;
        }
        for (int i = at + 2; i < at + 6; i++) {
            if (!HexFormat.isHexDigit(peek(i))) {
                return INVALID;
            }
        }
        return at + 6;
    }

    // The well-formed sequences of table 3-7 in the Unicode standard.
    private int multibyte(int at) {
        int first = peek(at) & 0xFF;
        int second = peek(at + 1) & 0xFF;
        int length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
        int lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
        int highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
        boolean valid = first >= 0xC2 && first <= 0xF4 && second >= lowest && second <= highest;
        for (int i = 2; i < length; i++) {
            valid &= (peek(at + i) & 0xC0) == 0x80;
        }
        return valid ? at + length : INVALID;
    }

    private int literal(int start, String word) {
        for (int i = 1; i < word.length(); i++) {
            if (peek(start + i) != word.charAt(i)) {
                return INVALID;
            }
        }
        note(start, start + word.length());
        return start + word.length();
    }

    private int number(int start) {
        int at = peek(start) == '-' ? start + 1 : start;
        at = peek(at) == '0' ? at + 1 : digits(at);
        if (at != INVALID && peek(at) == '.') {
            at = digits(at + 1);
        }
        if (at != INVALID && (peek(at) == 'e' || peek(at) == 'E')) {
            at = digits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1);
        }
        if (at == INVALID || at - start > Json.MAX_NUMBER_LENGTH) {
            return INVALID;
        }
        note(start, at);
        return at;
    }

    private int digits(int start) {
        int at = start;
        while (peek(at) >= '0' && peek(at) <= '9') {
            at++;
        }
        return at > start ? at : INVALID;
    }

    private int skipSpace(int from) {
        int at = from;
        for (int b = peek(at); b <= ' ' && (b == ' ' || b == '\n' || b == '\r' || b == '\t'); b = peek(at)) {
            at++;
        }
        return at;
    }

    // NUL is valid nowhere, so it can stand for the end.
    private int peek(int at) {
        return at < bytes.length ? bytes[at] : 0;
    }

    private void note(int start, int end) {
        if (size == tape.length) {
            tape = Arrays.copyOf(tape, size * 2);
        }
        tape[size] = start;
        tape[size + 1] = end;
        size += 2;
    }
}
