package io.hermes.rules.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;

/** Percent-encodes, as UTF-8, whatever may not stand in some part of an HTTP request. */
public enum PercentEncoding {
    /** A value inside a path segment or a query. */
    URL_VALUE(CharMatcher.anyOf("-._~")),
    /** A path and query as a person wrote them, with their separators and escapes. */
    URL_TEXT(CharMatcher.anyOf("-._~!$&'()*+,;=:@/?%")),
    /** A header's value, which keeps all printable ASCII. */
    HEADER(CharMatcher.inRange(' ', '~'));

    private static final String HEX = "0123456789ABCDEF";

    @SuppressWarnings("ImmutableEnumChecker") // A CharMatcher is immutable.
    private final CharMatcher kept;

    PercentEncoding(CharMatcher marks) {
        this.kept = marks.or(CharMatcher.inRange('a', 'z'))
                .or(CharMatcher.inRange('A', 'Z'))
                .or(CharMatcher.inRange('0', '9'));
    }

    /** A path and query as a person typed them, made fit for {@link java.net.URI}. */
    public static String url(String typed) {
        return URL_TEXT.encode(typed).replaceAll("%(?!\\p{XDigit}{2})", "%25");
    }

    public String encode(String text) {
        if (kept.matchesAllOf(text)) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        // A lone surrogate has no UTF-8, and would otherwise turn into a question mark.
        text.codePoints().map(c -> c >= 0xD800 && c <= 0xDFFF ? 0xFFFD : c).forEach(c -> {
            if (c < 128 && kept.matches((char) c)) {
                out.append((char) c);
                return;
            }
            for (byte b : Character.toString(c).getBytes(UTF_8)) {
                out.append('%').append(HEX.charAt((b >> 4) & 15)).append(HEX.charAt(b & 15));
            }
        });
        return out.toString();
    }
}
