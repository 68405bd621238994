package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.OrEmpty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One way to sign a request. */
public record Signature(
        @JsonPropertyDescription("How the signature is made.") @Required
        Algorithm algorithm,

        @JsonPropertyDescription("Where the signature is. Of several parts, one must match.") @Required
        Place value,

        @JsonPropertyDescription("How the signature is written. The default is Hex.") @Nullable
        Encoding encoding,

        @JsonPropertyDescription("The signed text, with placeholders such as {time}. The default is {body}.")
        @Size(max = 2048)
        @Nullable
        String signed,

        @JsonPropertyDescription("Sorts the placeholders' values before they are joined.")
        boolean sortParts,

        @JsonPropertyDescription("What {fields} stands for.") @Nullable
        SortedFields fields,

        @JsonPropertyDescription("Where the signed time is: Unix seconds or milliseconds, or ISO 8601.") @Nullable
        Place time,

        @JsonPropertyDescription("How hermes send writes the time. The default is Seconds.") @Nullable
        TimeFormat timeFormat,

        @JsonPropertyDescription("Where a signed SHA-256 of the body may be, in hex. It then stands in for {fields}.")
        @Nullable
        Place bodyHash,

        @JsonPropertyDescription("A place that must be empty, because the signature does not cover it.") @Nullable
        Place forbid,

        @JsonPropertyDescription("How a shared key is written in its Secret. The default is Text.") @Nullable
        KeyEncoding keyEncoding,

        @JsonPropertyDescription("Text before the key in its Secret, such as whsec_.") @Nullable
        String keyPrefix,

        @JsonPropertyDescription("Where public keys are fetched, in place of secretRefs.") @Nullable
        KeyUrl keyUrl,

        @JsonPropertyDescription("For Jwt: each claim's allowed values, with placeholders.") @OrEmpty
        Map<String, List<String>> claims) {
    /** The schemes. Token and Basic send the secret itself; MD5, SHA1 and SHA256 hash a text that holds it. */
    public enum Algorithm {
        Token,
        Basic,
        HmacMD5,
        HmacSHA1,
        HmacSHA256,
        HmacSHA512,
        MD5,
        SHA1,
        SHA256,
        RsaSHA1,
        RsaSHA256,
        RsaSHA512,
        EcdsaSHA256,
        Ed25519,
        Jwt
    }

    /** The ways to write a signature. */
    public enum Encoding {
        Hex,
        Base64,
        Base64Url
    }

    /** The ways to write a time. */
    public enum TimeFormat {
        Seconds,
        Milliseconds,
        Iso
    }

    /** The ways to write a shared key. */
    public enum KeyEncoding {
        Text,
        Base64,
        Hex
    }
}
