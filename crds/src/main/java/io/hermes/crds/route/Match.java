package io.hermes.crds.route;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import io.hermes.crds.OrEmpty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an event must be like. An empty part holds for every event. */
public record Match(
        @JsonPropertyDescription(
                "The collector is any of these: exact, a prefix such as order.*, or *. One that another namespace shares is NAMESPACE/NAME.")
        @OrEmpty
        List<String> collectors,

        @JsonPropertyDescription("The source is any of these: exact, a prefix such as order.*, or *.") @OrEmpty
        List<String> sources,

        @JsonPropertyDescription("The type is any of these: exact, a prefix such as order.*, or *.") @OrEmpty
        List<String> eventTypes,

        @JsonPropertyDescription("Conditions that must all hold.") @OrEmpty @Size(max = 64)
        List<FieldCondition> allOf,

        @JsonPropertyDescription("Conditions of which at least one must hold.") @OrEmpty @Size(max = 64)
        List<FieldCondition> anyOf,

        @JsonPropertyDescription("Conditions of which none may hold.") @OrEmpty @Size(max = 64)
        List<FieldCondition> noneOf,

        @JsonPropertyDescription("CEL that must give true.") @Nullable
        String expression) {}
