package io.hermes.rules.match;

import io.hermes.crds.route.FieldCondition;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Regex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A test of one field. */
public final class Condition {
    private final FieldCondition spec;
    private final FieldPath field;
    private final String value;
    private final Predicate<@Nullable Object> test;
    // How often the test may look at each character of a text.
    private final long passes;

    Condition(FieldCondition spec) {
        this.spec = spec;
        this.field = FieldPath.compile(spec.field());
        this.value = Objects.requireNonNullElse(spec.value(), "");
        this.test = compile();
        this.passes = switch (spec.op()) {
            case regex -> Regex.compile(value).programSize();
            case contains -> value.length();
            default -> 0;
        };
    }

    public FieldPath field() {
        return field;
    }

    public boolean holds(Scope scope) {
        Budget budget = scope.budget();
        return field.anyMatch(
                scope,
                !budget.isLimited()
                        ? test
                        : seen -> {
                            budget.spend(
                                    seen instanceof String text
                                            ? text.length() * passes / Budget.CHARACTERS_A_STEP
                                            : seen instanceof List<?> elements
                                                            && spec.op() == FieldCondition.Op.contains
                                                    ? elements.size()
                                                    : 0);
                            return test.test(seen);
                        });
    }

    Optional<Guard> guard() {
        return switch (spec.op()) {
            case eq -> Optional.of(among(List.of(value)));
            case in -> Optional.of(among(spec.values()));
            case prefix -> Optional.of(new Guard(field, Set.of(), Set.of(value)));
            default -> Optional.empty();
        };
    }

    private Guard among(List<String> values) {
        return new Guard(
                field,
                values.stream().flatMap(v -> new Operand(v).keys().stream()).collect(Collectors.toSet()),
                Set.of());
    }

    private Predicate<@Nullable Object> compile() {
        Operand operand = new Operand(value);
        return switch (spec.op()) {
            case eq -> operand::isEqualTo;
            case ne -> seen -> !operand.isEqualTo(seen);
            case gt -> seen -> operand.orders(seen, sign -> sign > 0);
            case gte -> seen -> operand.orders(seen, sign -> sign >= 0);
            case lt -> seen -> operand.orders(seen, sign -> sign < 0);
            case lte -> seen -> operand.orders(seen, sign -> sign <= 0);
            case in -> anyOf(spec.values());
            case contains ->
                seen -> seen instanceof List<?> elements
                        ? elements.stream().anyMatch(operand::isEqualTo)
                        : seen instanceof String text && text.contains(value);
            case prefix -> seen -> seen instanceof String text && text.startsWith(value);
            case suffix -> seen -> seen instanceof String text && text.endsWith(value);
            case regex -> {
                var pattern = Regex.compile(value);
                yield seen ->
                        seen instanceof String text && pattern.matcher(text).find();
            }
            case exists -> seen -> true;
        };
    }

    private static Predicate<@Nullable Object> anyOf(List<String> values) {
        Map<Object, List<Operand>> byKey = new HashMap<>();
        for (String value : values) {
            Operand operand = new Operand(value);
            operand.keys()
                    .forEach(key -> byKey.computeIfAbsent(key, absent -> new ArrayList<>())
                            .add(operand));
        }
        return seen -> {
            for (Operand operand : byKey.getOrDefault(Operand.keyOf(seen), List.of())) {
                if (operand.isEqualTo(seen)) {
                    return true;
                }
            }
            return false;
        };
    }

    /** The condition as a person would say it. */
    @Override
    public String toString() {
        return spec.field() + " " + spec.op()
                + switch (spec.op()) {
                    case exists -> "";
                    case in -> " " + spec.values();
                    default -> " " + (value.isBlank() ? '"' + value + '"' : value);
                };
    }
}
