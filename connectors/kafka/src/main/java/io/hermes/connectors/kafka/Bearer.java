package io.hermes.connectors.kafka;

import java.util.List;
import java.util.Map;

/** Gives the tokens of an OAUTHBEARER login. */
interface Bearer {
    /** A token that is valid now. It may block, and throws if there is none. */
    String token();

    /** The hosts that its settings name. */
    List<String> hosts();

    default Map<String, String> extensions() {
        return Map.of();
    }

    /** Says that a broker has refused a token. */
    default void refused() {}
}
