package io.hermes.connectors.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import io.hermes.crds.executor.SqsExecutor.BinaryBodies;
import io.hermes.rules.event.Json;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.render.RefusedException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Fits a message to the rules of SQS, or refuses it with a {@link RefusedException}. */
final class SqsMessages {
    /** The limit of a message with its attributes, and of all the messages in one request. */
    static final int MAX_BYTES = 1 << 20;
    /** Of the ten attributes, the others are for the content type, {@link #ENCODING} and {@link #OVERFLOW}. */
    static final int MAX_HEADERS = 7;

    static final String ENCODING = "Content-Transfer-Encoding";
    /** Holds, as a JSON object, those of Hermes's own headers for which no attribute is left. */
    static final String OVERFLOW = "Hermes-Headers";

    private static final int MAX_ATTRIBUTES = 10;
    private static final String GROUP_WITHOUT_KEY = "hermes";
    private static final Pattern ATTRIBUTE_NAME =
            Pattern.compile("(?i)(?!aws\\.|amazon\\.|\\.|.*\\.\\.)[\\w.-]{1,256}(?<!\\.)");
    private static final Pattern ID = Pattern.compile("[!-~]{1,128}");

    private SqsMessages() {}

    /**
     * Gives the body as SQS takes it, and notes an encoding in the headers. SQS would replace a forbidden character, or
     * refuse it.
     */
    static byte[] body(byte[] bytes, BinaryBodies binary, Map<String, String> headers) {
        require(bytes.length > 0, "the body is empty, which SQS does not take; give the action a body");
        requireFits(bytes.length);
        if (Utf8.isWellFormed(bytes) && isCarried(new String(bytes, UTF_8))) {
            return bytes;
        }
        require(
                binary == BinaryBodies.Base64,
                "the body is not UTF-8, or has a control character that SQS forbids; set binaryBodies: Base64");
        headers.put(ENCODING, "base64");
        return Base64.getEncoder().encode(bytes);
    }

    /** Gives at most ten attributes. Each of the user's headers is one, and Hermes's own take what is left. */
    static Map<String, String> attributes(Map<String, String> users, Map<String, String> own) {
        users.forEach((name, value) ->
                require(isCarried(value), "the header " + name + " has a control character, which SQS forbids"));
        Map<String, String> attributes = new LinkedHashMap<>(users);
        Map<String, String> overflow = new TreeMap<>();
        int room = users.size() + own.size() > MAX_ATTRIBUTES ? MAX_ATTRIBUTES - 1 : MAX_ATTRIBUTES;
        own.forEach((name, value) -> {
            if (!value.isEmpty()) {
                (attributes.size() < room ? attributes : overflow).put(name, value);
            }
        });
        if (!overflow.isEmpty()) {
            attributes.put(OVERFLOW, Json.text(overflow));
        }
        require(
                attributes.size() <= MAX_ATTRIBUTES,
                "the executor and the action set more than " + MAX_HEADERS
                        + " headers together, for which SQS has no room");
        return attributes;
    }

    /** The size as SQS counts it, which includes each attribute's name and type. */
    static int size(byte[] body, Map<String, String> attributes) {
        int size = body.length;
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            size += attribute.getKey().length() + "String".length() + Utf8.encodedLength(attribute.getValue());
        }
        return size;
    }

    static void requireFits(int size) {
        if (size > MAX_BYTES) {
            throw new RefusedException(
                    BrokerTemplates.REFUSED, "the message has " + size + " bytes, and SQS takes " + MAX_BYTES);
        }
    }

    /** Events without a key share a group, which keeps any order that they were sent in. */
    static String group(String key) {
        return key.isEmpty() ? GROUP_WITHOUT_KEY : id(key);
    }

    /** An id of a group or for deduplication has up to 128 characters of ASCII, and no space. */
    static String id(String text) {
        return ID.matcher(text).matches() ? text : "sha256:" + Hashing.sha256().hashString(text, UTF_8);
    }

    static boolean isAttributeName(String name) {
        return ATTRIBUTE_NAME.matcher(name).matches();
    }

    /** Whether it has only the characters of XML. */
    private static boolean isCarried(String text) {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (c < ' '
                    ? c != '\t' && c != '\n' && c != '\r'
                    : (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF) {
                return false;
            }
            i += Character.charCount(c);
        }
        return true;
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new RefusedException(BrokerTemplates.REFUSED, otherwise);
        }
    }
}
