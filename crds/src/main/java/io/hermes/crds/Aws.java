package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** An AWS login. Without keys, the pod's own identity serves. */
@ValidationRule(
        value = "has(self.accessKeySecretRef) == has(self.secretKeySecretRef)",
        message = "set accessKeySecretRef and secretKeySecretRef together")
@ValidationRule(value = "has(self.roleArn) || !has(self.externalId)", message = "externalId needs a roleArn")
public record Aws(
        @JsonPropertyDescription("The region. The default is the one that the address names.")
        @Pattern("^[a-z0-9]+(-[a-z0-9]+)*$")
        @Nullable
        String region,

        @JsonPropertyDescription("The access key id.") @Nullable
        SecretRef accessKeySecretRef,

        @JsonPropertyDescription("The secret access key.") @Nullable
        SecretRef secretKeySecretRef,

        @JsonPropertyDescription("A role to assume with the keys, or with the pod's identity.")
        @Pattern("^arn:[a-z-]+:iam::[0-9]{12}:role/[^ ]+$")
        @Nullable
        String roleArn,

        @JsonPropertyDescription("The external id that the role's trust policy asks for.") @Nullable
        String externalId,

        @JsonPropertyDescription("Where roles are assumed, such as a VPC endpoint. The default is the region's STS.")
        @Pattern("^https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?/?$")
        @Nullable
        String stsUrl) {

    /** The pod's identity, in the region that the address names. */
    public static final Aws OF_THE_POD = new Aws(null, null, null, null, null, null);
}
