package io.hermes.spring;

import io.hermes.client.AgentBuilder;

/** A bean of this type sets what no property does, such as {@code onFailure} or {@code httpClient}. */
@FunctionalInterface
public interface HermesAgentCustomizer {
    void customize(AgentBuilder builder);
}
