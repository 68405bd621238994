package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.template.Spelling;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A text with placeholders, such as {@code v0:{time}:{body}}. It is given in parts, so that no body is copied. */
final class SignedText {
    private static final byte[] NOTHING = {};
    private static final List<String> PLAIN =
            List.of("body", "time", "id", "method", "url", "path", "query", "secret", "fields", "ciphertext");
    private static final List<String> NAMED = List.of("header", "query", "field", "param");

    @SuppressWarnings("deprecation") // The sender chooses the hash.
    private static final Map<String, UnaryOperator<byte[]>> FILTERS = Map.of(
            "md5", bytes -> Hashing.md5().hashBytes(bytes).asBytes(),
            "sha1", bytes -> Hashing.sha1().hashBytes(bytes).asBytes(),
            "sha256", bytes -> Hashing.sha256().hashBytes(bytes).asBytes(),
            "crc32",
                    bytes -> Long.toString(Hashing.crc32().hashBytes(bytes).padToLong())
                            .getBytes(UTF_8),
            "hex", bytes -> HexFormat.of().formatHex(bytes).getBytes(UTF_8),
            "base64", bytes -> Base64.getEncoder().encode(bytes),
            "urldecode", SignedText::urlDecoded);

    /** Gives the values that are not simply read from the request: time, id, url, secret, fields, ciphertext, param:…. */
    interface Inputs {
        byte[] get(String placeholder) throws Refusal;
    }

    private record Part(
            String name,
            byte @Nullable [] literal,
            @Nullable Location place,
            boolean optional,
            List<UnaryOperator<byte[]>> filters) {}

    private final List<Part> parts = new ArrayList<>();

    /** Throws an {@link IllegalArgumentException} that names the first mistake. */
    SignedText(String source) {
        var literal = new StringBuilder();
        int at = 0;
        while (at < source.length()) {
            if (source.charAt(at) != '{' || source.startsWith("{{", at)) {
                literal.append(source.charAt(at));
                at += source.charAt(at) == '{' ? 2 : 1;
                continue;
            }
            int end = source.indexOf('}', at);
            Checks.require(end > 0, "a } is missing; write {{ for a literal {");
            addLiteral(literal);
            parts.add(placeholder(source.substring(at + 1, end)));
            at = end + 1;
        }
        addLiteral(literal);
    }

    private void addLiteral(StringBuilder literal) {
        if (!literal.isEmpty()) {
            parts.add(new Part("", literal.toString().getBytes(UTF_8), null, false, List.of()));
            literal.setLength(0);
        }
    }

    private static Part placeholder(String source) {
        List<String> words = Splitter.on('|').trimResults().splitToList(source);
        boolean optional = words.get(0).endsWith("?");
        String name = words.get(0).substring(0, words.get(0).length() - (optional ? 1 : 0));
        int colon = name.indexOf(':');
        String kind = colon < 0 ? name : name.substring(0, colon);
        String argument = name.substring(colon + 1);
        Checks.require(
                (colon < 0 ? PLAIN : NAMED).contains(kind) && !argument.isEmpty(),
                "there is no placeholder {" + name + "}; use one of {" + String.join("}, {", PLAIN) + "}, {"
                        + String.join(":NAME}, {", NAMED) + ":NAME}");
        Location place = switch (colon < 0 ? "" : kind) {
            case "header" -> Location.header(argument);
            case "query" -> Location.query(argument);
            case "field" -> Location.field(argument);
            default -> null;
        };
        return new Part(
                name,
                null,
                place,
                optional,
                words.stream().skip(1).map(SignedText::filter).toList());
    }

    private static UnaryOperator<byte[]> filter(String name) {
        UnaryOperator<byte[]> filter = FILTERS.get(name);
        if (filter == null) {
            throw new IllegalArgumentException(
                    "there is no filter \"" + name + "\"; " + Spelling.suggest(name, new TreeSet<>(FILTERS.keySet())));
        }
        return filter;
    }

    /** Its placeholders, such as {@code body} and {@code param:account}. */
    Set<String> placeholders() {
        return parts.stream()
                .filter(part -> part.literal() == null)
                .map(Part::name)
                .collect(Collectors.toSet());
    }

    /** The places that a request must have. */
    List<Location> requiredPlaces() {
        return parts.stream()
                .filter(part -> !part.optional())
                .map(Part::place)
                .filter(Objects::nonNull)
                .toList();
    }

    List<byte[]> render(RequestValues request, Inputs inputs) throws Refusal {
        List<byte[]> text = new ArrayList<>(parts.size());
        for (Part part : parts) {
            byte[] value = part.literal() != null ? part.literal() : value(part, request, inputs);
            for (UnaryOperator<byte[]> filter : part.filters()) {
                value = filter.apply(value);
            }
            text.add(value);
        }
        return text;
    }

    private static byte[] value(Part part, RequestValues request, Inputs inputs) throws Refusal {
        Location place = part.place();
        if (place != null) {
            String value = place.whole(request);
            if (value == null && !part.optional()) {
                throw place.missing();
            }
            return value == null ? NOTHING : value.getBytes(UTF_8);
        }
        return switch (part.name()) {
            case "body" -> request.request().body();
            case "method" -> request.request().method().getBytes(UTF_8);
            case "path" -> request.request().path().getBytes(UTF_8);
            case "query" -> request.request().query().getBytes(UTF_8);
            default -> inputs.get(part.name());
        };
    }

    private static byte[] urlDecoded(byte[] bytes) {
        try {
            return URLDecoder.decode(new String(bytes, ISO_8859_1).replace("+", "%2B"), ISO_8859_1)
                    .getBytes(ISO_8859_1);
        } catch (IllegalArgumentException notEncoded) {
            return bytes;
        }
    }
}
