package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.executor.HttpAuth;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Kafka login. */
@ValidationRule(
        value = "self.mechanism in ['OAuth', 'AwsIam'] ? !has(self.username) && !has(self.passwordSecretRef)"
                + " : has(self.username) && has(self.passwordSecretRef)",
        message = "set username and passwordSecretRef, or neither with the mechanism OAuth or AwsIam")
@ValidationRule(
        value = "has(self.oauth2) == (self.mechanism == 'OAuth')",
        message = "set oauth2 and the mechanism OAuth together")
@ValidationRule(
        value =
                "self.mechanism == 'OAuth' || (!has(self.tokenTls) && (!has(self.extensions) || size(self.extensions) == 0))",
        message = "tokenTls and extensions need the mechanism OAuth")
@ValidationRule(value = "self.mechanism == 'AwsIam' || !has(self.aws)", message = "aws needs the mechanism AwsIam")
public record Sasl(
        @JsonPropertyDescription("The SASL mechanism. OAuth and AwsIam both use OAUTHBEARER.") @Default("Plain")
        Mechanism mechanism,

        @JsonPropertyDescription("The user to log in as, with Plain or Scram.") @Size(min = 1) @Nullable
        String username,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("With OAuth, the client credentials that fetch a token.")
        HttpAuth.@Nullable OAuth2 oauth2,

        @JsonPropertyDescription("Certificates for the token endpoint. The default is the system's authorities.")
        @Nullable
        Tls tokenTls,

        @JsonPropertyDescription("With OAuth, SASL extensions to send, such as logicalCluster.") @OrEmpty
        Map<String, String> extensions,

        @JsonPropertyDescription("With AwsIam, the region and keys. Without keys, the pod's own identity serves.")
        @Nullable
        Aws aws) {

    /** The ways to log in. */
    public enum Mechanism {
        Plain,
        ScramSha256,
        ScramSha512,
        OAuth,
        AwsIam
    }
}
