package io.hermes.runtime.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes known secret values out of text that people are about to see. It finds them as they are, in Base64 at any
 * offset, and under any mixture of URL, JSON and HTML escapes.
 */
public final class Scrubber {
    public static final Scrubber NONE = new Scrubber(List.of());

    private static final String HIDDEN = "[secret]";
    // Anything shorter would hit ordinary words.
    private static final int SHORTEST_SECRET = 6;
    private static final long WINDOW = (1L << (Byte.SIZE * SHORTEST_SECRET)) - 1;
    private static final int SHORTEST_TOKEN_IN_URL = 16;

    private final Set<String> values;
    private final List<String> spellings;
    // Marks how the spellings begin, so that one pass clears most texts however many secrets there are.
    private final BitSet beginnings = new BitSet();

    public Scrubber(Collection<String> secrets) {
        values = Set.copyOf(secrets);
        spellings = values.stream()
                .map(String::strip)
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .flatMap(Scrubber::spellings)
                .filter(spelling -> spelling.length() >= SHORTEST_SECRET)
                .distinct()
                .toList();
        spellings.forEach(spelling -> beginnings.set(
                mark(spelling.chars().limit(SHORTEST_SECRET).asLongStream().reduce(0, Scrubber::slide))));
    }

    /** One that also knows these secrets. */
    public Scrubber and(Collection<String> others) {
        return values.containsAll(others) ? this : new Scrubber(Sets.union(values, Set.copyOf(others)));
    }

    public Set<String> values() {
        return values;
    }

    /** A window holds a byte of each of the last characters. */
    private static long slide(long window, long character) {
        return ((window << Byte.SIZE) | (character & 0xff)) & WINDOW;
    }

    // Sixteen bits, so that the marks stay in the processor's cache.
    private static int mark(long window) {
        return (int) ((window * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - Short.SIZE));
    }

    private static Stream<String> spellings(String secret) {
        // A chat service's URL holds its token, and errors quote such URLs in pieces.
        Stream<String> tokens = secret.contains("://")
                ? Pattern.compile("[/?&=]")
                        .splitAsStream(secret)
                        .skip(3)
                        .filter(part -> part.length() >= SHORTEST_TOKEN_IN_URL)
                : Stream.empty();
        Stream<String> encoded = Stream.of(Base64.getEncoder(), Base64.getUrlEncoder())
                .flatMap(encoder -> IntStream.range(0, 3).mapToObj(offset -> inBase64(encoder, secret, offset)));
        String alone = Base64.getEncoder().withoutPadding().encodeToString(secret.getBytes(UTF_8));
        return Streams.concat(Stream.of(secret, secret.replace(' ', '+'), alone), encoded, tokens);
    }

    /** The characters that the secret alone decides, where it follows this many bytes of a longer text, as in a login. */
    private static String inBase64(Base64.Encoder encoder, String secret, int offset) {
        byte[] bytes = Bytes.concat(new byte[offset], secret.getBytes(UTF_8));
        return encoder.encodeToString(bytes).substring((offset * 4 + 2) / 3, bytes.length * 4 / 3);
    }

    public String scrub(String text) {
        if (spellings.isEmpty()) {
            return text;
        }
        String clean = hide(text, text, IntUnaryOperator.identity());
        if (!Unescaped.mayHaveEscapes(clean)) {
            return clean;
        }
        Unescaped plain = Unescaped.of(clean);
        return hide(clean, plain.text(), plain::positionInOriginal);
    }

    /** Replaces in the original what is secret in one reading of it. */
    private String hide(String original, String reading, IntUnaryOperator position) {
        BitSet secret = null;
        long window = 0;
        for (int end = 0; end < reading.length(); end++) {
            window = slide(window, reading.charAt(end));
            if (beginnings.get(mark(window))) {
                int start = end + 1 - SHORTEST_SECRET;
                for (String spelling : spellings) {
                    if (reading.startsWith(spelling, start)) {
                        secret = secret == null ? new BitSet() : secret;
                        secret.set(position.applyAsInt(start), position.applyAsInt(start + spelling.length()));
                    }
                }
            }
        }
        return secret == null ? original : without(secret, original);
    }

    private static String without(BitSet secret, String text) {
        var clean = new StringBuilder();
        int from = 0;
        for (int start; (start = secret.nextSetBit(from)) >= 0; from = secret.nextClearBit(start)) {
            clean.append(text, from, start).append(HIDDEN);
        }
        return clean.append(text, from, text.length()).toString();
    }

    /** Bytes that hold no secret come back unchanged, also when they are not text. */
    public byte[] scrub(byte[] bytes) {
        if (spellings.isEmpty() || bytes.length == 0) {
            return bytes;
        }
        String text = new String(bytes, UTF_8);
        String clean = scrub(text);
        return clean.equals(text) ? bytes : clean.getBytes(UTF_8);
    }

    public Map<String, String> scrub(Map<String, String> texts) {
        for (String text : texts.values()) {
            if (!scrub(text).equals(text)) {
                Map<String, String> clean = new LinkedHashMap<>(texts);
                clean.replaceAll((name, value) -> scrub(value));
                return clean;
            }
        }
        return texts;
    }
}
