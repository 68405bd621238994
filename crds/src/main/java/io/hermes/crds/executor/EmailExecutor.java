package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends mail over SMTP. */
@ValidationRule(
        value = "has(self.username) == has(self.passwordSecretRef)",
        message = "set username and passwordSecretRef together")
@ValidationRule(
        value = "!has(self.templates) || self.templates.all(name, self.templates[name].format != 'Markdown')",
        message = "a mail template's format is Text or Html")
@ValidationRule(value = "self.security != 'None' || !has(self.tls)", message = "tls needs security StartTls or Tls")
public record EmailExecutor(
        @JsonPropertyDescription("The SMTP server.") @Required @Size(min = 1)
        String host,

        @JsonPropertyDescription("Its port.") @Default("587") @Min(1) @Max(65535)
        int port,

        @JsonPropertyDescription("How the connection is encrypted.") @Default("StartTls")
        Security security,

        @JsonPropertyDescription("A custom CA, or a client certificate.") @Nullable
        Tls tls,

        @JsonPropertyDescription("The name that Hermes gives itself in EHLO. The default is the domain of from.")
        @Pattern("^[-A-Za-z0-9.:\\[\\]]{1,255}$")
        @Nullable
        String heloName,

        @JsonPropertyDescription("The user to log in as.") @Nullable
        String username,

        @JsonPropertyDescription("The user's password.") @Nullable
        SecretRef passwordSecretRef,

        @JsonPropertyDescription("The sender's address, optionally as Name <address>.")
        @Required
        @Pattern("^[^@]+@[^@]+$")
        String from,

        @JsonPropertyDescription("The recipients, unless an action gives params.to.") @OrEmpty
        List<@Pattern("^[^@]+@[^@]+$") String> to,

        @JsonPropertyDescription(
                "Messages by name. An action picks one with params.template; without it, the one named default is used. With batch, a template sees `events`.")
        @OrEmpty
        @Size(max = 100)
        Map<String, Message> templates) {

    /** How an SMTP connection is encrypted. */
    public enum Security {
        StartTls,
        Tls,
        None
    }
}
