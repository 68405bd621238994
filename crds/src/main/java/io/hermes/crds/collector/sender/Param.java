package io.hermes.crds.collector.sender;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** A plain value that differs between the users of a sender. */
public record Param(
        @JsonPropertyDescription("Its name in verify.params and in {param:name}.")
        @Required
        @Pattern("^[A-Za-z][A-Za-z0-9]*$")
        String name,

        @JsonPropertyDescription("What it is, for the error when it is missing.") @Nullable
        String description,

        @JsonPropertyDescription("Lets a collector leave it out.")
        boolean optional,

        @JsonPropertyDescription("A place that must hold the value, or one of several that commas separate.")
        @JsonProperty("equals")
        @Nullable
        Place place) {}
