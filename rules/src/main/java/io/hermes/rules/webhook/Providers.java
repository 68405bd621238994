package io.hermes.rules.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.crds.Durations;
import io.hermes.crds.collector.Hmac;
import io.hermes.crds.collector.Verify;
import io.hermes.crds.collector.sender.Sender;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.rules.manifest.YamlReader;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The descriptions of senders. A built-in one is parsed when it is first used. */
public final class Providers {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Map<Verify.Type, ProviderFile> FILES = new ConcurrentHashMap<>();
    private static final Set<Verify.Type> GENERIC =
            Set.of(Verify.Type.Hmac, Verify.Type.Bearer, Verify.Type.Basic, Verify.Type.None, Verify.Type.Custom);

    private Providers() {}

    /** The types that have a file. */
    public static List<Verify.Type> named() {
        return Stream.of(Verify.Type.values())
                .filter(type -> !GENERIC.contains(type))
                .toList();
    }

    public static ProviderFile file(Verify.Type type) {
        return FILES.computeIfAbsent(type, Providers::read);
    }

    private static ProviderFile read(Verify.Type type) {
        String name = "/providers/" + type + ".yaml";
        URL file = requireNonNull(Providers.class.getResource(name), name);
        return MAPPER.convertValue(YamlReader.resource(file), ProviderFile.class);
    }

    /** What the collector's sender does. For None it has no signatures. */
    public static Sender description(Verify verify) {
        return switch (verify.type()) {
            case Custom -> requireNonNull(verify.custom());
            case None -> generic(List.of(), null);
            case Basic -> token(Algorithm.Basic, Map.of("header", "Authorization", "prefix", "Basic "));
            case Bearer -> token(Algorithm.Token, place(verify.bearer()));
            case Hmac -> hmac(requireNonNull(verify.hmac()));
            default -> file(verify.type()).provider();
        };
    }

    static boolean repeatsDiffer(Verify verify) {
        return (verify.type() == Verify.Type.Custom || !GENERIC.contains(verify.type()))
                && description(verify).repeatsDiffer();
    }

    private static Map<String, String> place(Verify.@Nullable Bearer bearer) {
        if (bearer != null && bearer.header() != null) {
            return Map.of("header", bearer.header());
        }
        return bearer != null && bearer.queryParameter() != null
                ? Map.of("query", bearer.queryParameter())
                : Map.of("header", "Authorization", "prefix", "Bearer ");
    }

    private static Sender token(Algorithm algorithm, Map<String, String> place) {
        return generic(List.of(Map.of("algorithm", algorithm, "value", place)), null);
    }

    private static Sender hmac(Hmac layout) {
        Map<String, Object> signature = new HashMap<>(Map.of(
                "algorithm", "Hmac" + layout.algorithm(),
                "encoding", layout.encoding(),
                "value", Map.of("header", layout.header(), "prefix", requireNonNullElse(layout.prefix(), ""))));
        if (layout.timestampHeader() != null) {
            signature.put("time", Map.of("header", layout.timestampHeader()));
            signature.put("signed", "{time}" + layout.timestampSeparator().replace("{", "{{") + "{body}");
        }
        return generic(List.of(signature), layout.tolerance());
    }

    private static Sender generic(List<Map<String, Object>> signatures, @Nullable String tolerance) {
        ObjectNode sender = MAPPER.createObjectNode().put("cloudEvents", true).put("tolerance", tolerance);
        return MAPPER.convertValue(sender.set("signatures", MAPPER.valueToTree(signatures)), Sender.class);
    }

    /** The collector's own tolerance if it has changed it, else its provider's. The layout of type Hmac goes before both. */
    static Tolerance tolerance(Verify verify, Sender sender) {
        boolean providers = verify.type() == Verify.Type.Hmac || !changesTolerance(verify);
        return new Tolerance(
                Durations.parse(providers && sender.tolerance() != null ? sender.tolerance() : verify.tolerance()));
    }

    static boolean changesTolerance(Verify verify) {
        return !verify.tolerance().equals("5m");
    }
}
