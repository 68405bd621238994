package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** Where a JWKS, a certificate or a public key is fetched. */
public record KeyUrl(
        @JsonPropertyDescription("A fixed URL.") @Nullable String url,

        @JsonPropertyDescription("Where a request names the URL.") @Nullable
        Place from,

        @JsonPropertyDescription("With from: https://, a regular expression for the host, /, and one for the rest.")
        @Nullable
        String pattern) {}
