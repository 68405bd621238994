package io.hermes.crds.executor;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** Runs one statement on PostgreSQL, with bound values. */
public record SqlExecutor(
        @JsonPropertyDescription("The statement, with :name for each param.") @Required
        String statement) {}
