package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** An AWS login. Without keys, the pod's own identity serves. */
public record Aws(
        @JsonPropertyDescription("The region. The default is the one that the address names.") @Nullable
        String region,

        @JsonPropertyDescription("The access key id.") @Nullable
        SecretRef accessKeySecretRef,

        @JsonPropertyDescription("The secret access key.") @Nullable
        SecretRef secretKeySecretRef) {}
