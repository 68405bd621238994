package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.RedisSentinel;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Tls;
import org.jspecify.annotations.Nullable;

/** Consumes a Redis list or stream. */
@ValidationRule(
        value = "[has(self.list), has(self.stream)].exists_one(x, x)",
        message = "set exactly one of list or stream")
@ValidationRule(value = "!has(self.group) || has(self.stream)", message = "only a stream has a group")
@ValidationRule(
        value = "!has(self.tls) || self.url.startsWith('rediss://')",
        message = "tls needs a url that starts with rediss://")
@ValidationRule(
        value = "!has(self.username) || has(self.passwordSecretRef)",
        message = "username needs passwordSecretRef")
public record RedisCollector(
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

        @JsonPropertyDescription("The key of a list that producers LPUSH to.") @Nullable
        String list,

        @JsonPropertyDescription("The key of a stream.") @Nullable
        String stream,

        @JsonPropertyDescription("The stream's consumer group. The default is hermes-<name>.") @Nullable
        String group,

        @JsonPropertyDescription(
                "The content type of messages that state none. With application/json, one that does not parse is undecodable.")
        @Nullable
        String contentType) {}
