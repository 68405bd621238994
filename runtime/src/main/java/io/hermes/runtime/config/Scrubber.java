package io.hermes.runtime.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import io.hermes.rules.event.Json;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes known secret values out of text that is about to be stored or logged. */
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
        spellings = secrets.stream()
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .flatMap(Scrubber::spellings)
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
        spellings.forEach(spelling -> beginnings.set(
                mark(spelling.chars().limit(SHORTEST_SECRET).asLongStream().reduce(0, Scrubber::slide))));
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
        String quoted = Json.text(secret);
        Stream<String> whole = Stream.of(
                secret,
                quoted.substring(1, quoted.length() - 1),
                URLEncoder.encode(secret, UTF_8),
                Base64.getEncoder().withoutPadding().encodeToString(secret.getBytes(UTF_8)));
        // A chat service's URL holds its token, and errors quote such URLs in pieces.
        Stream<String> tokens = secret.contains("://")
                ? Pattern.compile("[/?&=]")
                        .splitAsStream(secret)
                        .skip(3)
                        .filter(part -> part.length() >= SHORTEST_TOKEN_IN_URL)
                : Stream.empty();
        return Stream.concat(whole, tokens);
    }

    /** One that also knows another's secrets. */
    public Scrubber and(Scrubber other) {
        return other == this || values.containsAll(other.values)
                ? this
                : new Scrubber(Sets.union(values, other.values));
    }

    public String scrub(String text) {
        long window = 0;
        for (int end = 0; end < text.length(); end++) {
            window = slide(window, text.charAt(end));
            if (beginnings.get(mark(window)) && beginsSecret(text, end + 1 - SHORTEST_SECRET)) {
                return spellings.stream().reduce(text, (clean, spelling) -> clean.replace(spelling, HIDDEN));
            }
        }
        return text;
    }

    private boolean beginsSecret(String text, int at) {
        return spellings.stream().anyMatch(spelling -> text.startsWith(spelling, at));
    }

    /** Bytes that hold no secret come back unchanged, also when they are not text. */
    public byte[] scrub(byte[] bytes) {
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
