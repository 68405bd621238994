package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.RedisSentinel;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends to a Redis list or stream. */
@ValidationRule(
        value = "[has(self.list), has(self.stream)].exists_one(x, x)",
        message = "set exactly one of list or stream")
@ValidationRule(
        value = "!has(self.tls) || self.url.startsWith('rediss://')",
        message = "tls needs a url that starts with rediss://")
@ValidationRule(
        value = "!has(self.username) || has(self.passwordSecretRef)",
        message = "username needs passwordSecretRef")
@ValidationRule(
        value = "!has(self.headers) || has(self.stream)",
        message = "a list holds bodies alone; use a stream for headers")
public record RedisExecutor(
        @JsonPropertyDescription(
                "The server, as redis://host:port/db, or rediss:// for TLS. The password goes in passwordSecretRef.")
        @Required
        @Pattern("^rediss?://[^@/?# ]+(/[0-9]{0,5})?$")
        String url,

        @JsonPropertyDescription("The ACL user.") @Nullable String username,
        @JsonPropertyDescription("The password.") @Nullable SecretRef passwordSecretRef,

        @JsonPropertyDescription("Certificates for a rediss:// URL.") @Nullable
        Tls tls,

        @JsonPropertyDescription(
                "Finds the primary through Sentinel. The host in url is then the name that the sentinels know it by.")
        @Nullable
        RedisSentinel sentinel,

        @JsonPropertyDescription("A template for the key of a list to LPUSH to.") @Nullable
        String list,

        @JsonPropertyDescription("A template for the key of a stream to XADD to.") @Nullable
        String stream,

        @JsonPropertyDescription("Templates for further fields of a stream entry.") @OrEmpty
        Map<String, String> headers) {}
