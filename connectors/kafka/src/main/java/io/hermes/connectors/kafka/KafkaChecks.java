package io.hermes.connectors.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.Sasl;
import io.hermes.rules.kind.AwsChecks;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.PodAccess;
import io.hermes.rules.template.HttpTemplate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a collector's and an executor's descriptors both know of a cluster's settings. */
final class KafkaChecks {
    private KafkaChecks() {}

    static void check(Checks settings) {
        settings.texts(BrokerChecks::server, "bootstrapServers.*")
                .texts(url -> HttpTemplate.compile(url, List.of()), "sasl.oauth2.tokenUrl")
                .nodes(
                        "sasl.extensions",
                        (field, all) -> all.forEachEntry((name, value) ->
                                settings.attempt(field + "." + name, () -> checkExtension(name, value.asText()))))
                .whole((field, all) -> settings.texts(mechanism -> checkIam(mechanism, all), "sasl.mechanism"));
    }

    private static void checkExtension(String name, String value) {
        Checks.require(
                name.matches("[A-Za-z]+") && !name.equals("auth"),
                "an extension's name has only letters, and is not auth");
        Checks.require(value.matches("[ -~]+"), "an extension's value has only printable ASCII, and is not empty");
    }

    private static void checkIam(String mechanism, JsonNode settings) {
        if (mechanism.equals(Sasl.Mechanism.AwsIam.name())) {
            Checks.require(settings.has("tls"), "AwsIam needs TLS; add tls: {}");
            String server = settings.at("/bootstrapServers/0").asText();
            AwsChecks.checkRegion(settings.at("/sasl/aws"), server.replaceFirst(":[0-9]+$", ""));
        }
    }

    static Set<PodAccess> podAccess(@Nullable Sasl sasl) {
        return sasl != null && sasl.mechanism() == Sasl.Mechanism.AwsIam ? AwsChecks.podAccess(sasl.aws()) : Set.of();
    }
}
