package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses objects by their labels, as Kubernetes does. An empty selector chooses all. */
public record LabelSelector(
        @JsonPropertyDescription("Labels that must all be there, with these values.") @OrEmpty
        Map<String, String> matchLabels,

        @JsonPropertyDescription("Requirements that must all hold.") @OrEmpty @Size(max = 64)
        List<Requirement> matchExpressions) {

    public boolean matches(Map<String, String> labels) {
        return labels.entrySet().containsAll(matchLabels.entrySet())
                && matchExpressions.stream().allMatch(requirement -> requirement.holds(labels.get(requirement.key())));
    }

    /** What one label must be. */
    @ValidationRule(
            value =
                    "(self.operator == 'In' || self.operator == 'NotIn') == (has(self.values) && size(self.values) > 0)",
            message = "In and NotIn need values, and Exists and DoesNotExist take none")
    public record Requirement(
            @JsonPropertyDescription("The label's name.") @Required
            String key,

            @JsonPropertyDescription("How the label is compared.") @Required
            Operator operator,

            @JsonPropertyDescription("The values for In and NotIn.") @OrEmpty
            List<String> values) {

        private boolean holds(@Nullable String value) {
            return switch (operator) {
                case In -> value != null && values.contains(value);
                case NotIn -> value == null || !values.contains(value);
                case Exists -> value != null;
                case DoesNotExist -> value == null;
            };
        }
    }

    /** How a label is compared. */
    public enum Operator {
        In,
        NotIn,
        Exists,
        DoesNotExist
    }
}
