package io.hermes.connectors.redis;

import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.Checks;

/** The checks that a collector and an executor share. */
final class RedisChecks {
    private RedisChecks() {}

    static void sentinel(Checks settings) {
        settings.texts(BrokerChecks::server, "sentinel.servers.*")
                .nodes(
                        "sentinel",
                        (field, sentinel) -> settings.texts(
                                url -> Checks.require(
                                        !url.matches(".*://.*:.*"),
                                        "with sentinel, the URL holds the primary's name and no port, as redis://mymaster/0"),
                                "url"));
    }
}
