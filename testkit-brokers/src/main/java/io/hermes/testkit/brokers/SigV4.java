package io.hermes.testkit.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks signatures as AWS does, without its SDK. */
public final class SigV4 {
    private static final Pattern HEADER =
            Pattern.compile("AWS4-HMAC-SHA256 Credential=([^/]+)/(\\S+), SignedHeaders=(\\S+), Signature=(\\w+)");

    private SigV4() {}

    /**
     * Gives the access key of a POST to {@code /}, if its signature is right.
     *
     * @param scope the region and the service, as in {@code eu-west-1/sqs}
     */
    public static Optional<String> signer(
            UnaryOperator<String> header, byte[] body, String scope, Map<String, String> keys) {
        Matcher parts = HEADER.matcher(String.valueOf(header.apply("authorization")));
        if (!parts.matches() || !keys.containsKey(parts.group(1))) {
            return Optional.empty();
        }
        String headers = Stream.of(parts.group(3).split(";", -1))
                .map(name -> name + ":" + header.apply(name) + "\n")
                .collect(Collectors.joining());
        String request = String.join("\n", "POST", "/", "", headers, parts.group(3), sha256(body));
        String expected = signature(request, header.apply("x-amz-date"), scope, keys.get(parts.group(1)));
        return expected.equals(parts.group(4)) ? Optional.of(parts.group(1)) : Optional.empty();
    }

    /** Whether a URL for MSK was signed with this key. Its User-Agent is not part of that. */
    public static boolean signs(URI url, String scope, String secretKey) {
        Map<String, String> query = new TreeMap<>();
        for (String pair : url.getRawQuery().split("&", -1)) {
            query.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        String given = query.remove("X-Amz-Signature");
        query.remove("User-Agent");
        String sorted = query.entrySet().stream().map(Object::toString).collect(Collectors.joining("&"));
        String request =
                String.join("\n", "GET", "/", sorted, "host:" + url.getHost() + "\n", "host", sha256(new byte[0]));
        return signature(request, requireNonNull(query.get("X-Amz-Date")), scope, secretKey)
                .equals(given);
    }

    private static String signature(String request, String time, String regionAndService, String secretKey) {
        String scope = time.substring(0, 8) + "/" + regionAndService + "/aws4_request";
        byte[] key = ("AWS4" + secretKey).getBytes(UTF_8);
        for (String part : scope.split("/", -1)) {
            key = hmac(key, part);
        }
        return HexFormat.of()
                .formatHex(
                        hmac(key, String.join("\n", "AWS4-HMAC-SHA256", time, scope, sha256(request.getBytes(UTF_8)))));
    }

    private static byte[] hmac(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
