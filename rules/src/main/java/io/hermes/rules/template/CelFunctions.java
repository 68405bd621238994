package io.hermes.rules.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Json;
import io.hermes.rules.template.CelNumbers.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What this dialect adds to CEL, and what it does in CEL's place, for one run of an expression. */
final class CelFunctions {
    static final String OVERLOAD = "hermes";
    static final String NULL_AS_NONE = "@nullAsNone";

    private static final Map<String, RoundingMode> ROUNDINGS = Map.of(
            "math.ceil", RoundingMode.CEILING,
            "math.floor", RoundingMode.FLOOR,
            "math.round", RoundingMode.HALF_UP,
            "math.trunc", RoundingMode.DOWN);

    // CEL's functions that are taken over, each with the overloads that CEL no longer runs.
    private static final Map<String, Pattern> TAKEN = taken();

    private final CelEvaluation run;
    private final CelNumbers numbers;

    CelFunctions(CelEvaluation run, CelNumbers numbers) {
        this.run = run;
        this.numbers = numbers;
    }

    private static Map<String, Pattern> taken() {
        Map<String, Pattern> taken = new HashMap<>();
        BiConsumer<String, String> take = (functions, overloads) ->
                Splitter.on(' ').split(functions).forEach(name -> taken.put(name, Pattern.compile(overloads)));
        take.accept("_+_ _-_ _*_ _/_ _%_ -_", "int64|double");
        take.accept("_<_ _<=_ _>_ _>=_ string int math.abs", "double");
        take.accept("double", "double_to_double");
        take.accept("@in", "in_list");
        take.accept("_[_] _[?_]", "^optional_");
        take.accept(
                "_==_ _!=_ format join sort distinct math.@min math.@max " + String.join(" ", ROUNDINGS.keySet()), ".");
        return taken;
    }

    static boolean takesOver(String function) {
        return TAKEN.containsKey(function);
    }

    static boolean leavesToCel(String function, String overload) {
        return !requireNonNull(TAKEN.get(function)).matcher(overload).find();
    }

    /** Gives null if the function takes no such operands. */
    @Nullable
    Object call(String function, Object[] operands) {
        Object first = operands[0];
        if (operands.length == 1) {
            return unary(function, first);
        } else if (operands.length == 2) {
            return binary(function, first, operands[1]);
        }
        return function.equals("format") && operands[1] instanceof String pattern && operands[2] instanceof String zone
                ? formatTime(first, pattern, zone)
                : null;
    }

    private @Nullable Object unary(String function, Object value) {
        return switch (function) {
            case NULL_AS_NONE ->
                (value instanceof Optional<?> optional ? optional.orElse(null) : value) instanceof NullValue
                        ? Optional.empty()
                        : value;
            case "decimal" -> numbers.decimal(value);
            case "string" -> text(value);
            case "json.encode" -> run.json(value);
            case "json.decode" -> decode(bytes(function, value));
            case "sha256" -> Hashing.sha256().hashBytes(bytes(function, value)).toString();
            default ->
                value instanceof Number number
                        ? onNumber(function, number)
                        : value instanceof List<?> list ? onList(function, list) : null;
        };
    }

    private @Nullable Object binary(String function, Object left, Object right) {
        return switch (function) {
            case "_==_" -> equal(left, right);
            case "_!=_" -> !equal(left, right);
            case "@in" -> right instanceof List<?> list ? list.stream().anyMatch(each -> equal(left, each)) : null;
            case "_[_]", "_[?_]" -> left instanceof Optional<?> from ? element(from, right) : null;
            case "math.@min", "math.@max" -> onList(function, List.of(left, right));
            case "join" -> left instanceof List<?> list && right instanceof String between ? join(list, between) : null;
            case "format" ->
                left instanceof String pattern && right instanceof List<?> values
                        ? new TextFormat(pattern).format(values, numbers, run)
                        : right instanceof String pattern ? formatTime(left, pattern, "UTC") : null;
            default -> left instanceof Number a && right instanceof Number b ? onNumbers(function, a, b) : null;
        };
    }

    private @Nullable Object onNumbers(String function, Number a, Number b) {
        return switch (function) {
            case "_+_", "_-_", "_*_", "_/_", "_%_" -> numbers.calculate(function.charAt(1), a, b);
            case "_<_" -> areOrdered(a, b) && numbers.compare(a, b) < 0;
            case "_<=_" -> areOrdered(a, b) && numbers.compare(a, b) <= 0;
            case "_>_" -> areOrdered(a, b) && numbers.compare(a, b) > 0;
            case "_>=_" -> areOrdered(a, b) && numbers.compare(a, b) >= 0;
            case "round" -> b instanceof Long places ? numbers.round(a, places) : null;
            default -> null;
        };
    }

    private @Nullable Object onNumber(String function, Number number) {
        Kind kind = numbers.kind(number);
        return switch (function) {
            case "-_" -> numbers.calculate('*', number, -1L);
            case "math.@min", "math.@max" -> number;
            case "double" -> kind == Kind.DOUBLE ? number : numbers.toDouble(number);
            case "int", "math.abs", "math.ceil", "math.floor", "math.round", "math.trunc" -> {
                if (kind == Kind.DOUBLE) {
                    yield CelLanguage.standard(function + "(payload)", number);
                }
                BigDecimal exact = numbers.exact(number);
                yield function.equals("math.abs")
                        ? numbers.of(exact.abs(), kind)
                        : numbers.of(
                                exact.setScale(0, ROUNDINGS.getOrDefault(function, RoundingMode.DOWN)),
                                function.equals("int") ? Kind.INTEGER : kind);
            }
            default -> null;
        };
    }

    private @Nullable Object onList(String function, List<?> view) {
        // Each reading of a payload's number makes a new one.
        List<Object> list = new ArrayList<>(view);
        run.spend(list.size() / 16);
        boolean numeric = list.stream().allMatch(Number.class::isInstance);
        return switch (function) {
            case "join" -> join(list, "");
            case "sum" -> numbers.sum(list.stream().map(CelFunctions::summand).toList());
            case "min", "math.@min" -> Collections.min(notEmpty(function, list), this::compare);
            case "max", "math.@max" -> Collections.max(notEmpty(function, list), this::compare);
            case "sort" ->
                numeric ? list.stream().sorted(this::compare).toList() : CelLanguage.standard("payload.sort()", list);
            case "distinct" ->
                numeric && list.stream().anyMatch(numbers::isStandIn)
                        ? list.stream()
                                .filter(new TreeSet<>(this::compare)::add)
                                .toList()
                        : CelLanguage.standard("payload.distinct()", list);
            default -> null;
        };
    }

    /** CEL cannot tell whether an optional that is indexed by a number holds a list or a map. */
    private static Object element(Optional<?> from, Object key) {
        return from.isEmpty() ? from : CelLanguage.standard("payload[0][?payload[1]]", List.of(from.get(), key));
    }

    private boolean equal(Object left, Object right) {
        if (left instanceof Number a && right instanceof Number b) {
            return areOrdered(a, b) && numbers.compare(a, b) == 0;
        } else if (left instanceof List<?> a && right instanceof List<?> b) {
            run.spend(a.size() / 16);
            return a.size() == b.size()
                    && Streams.zip(a.stream(), b.stream(), this::equal).allMatch(same -> same);
        } else if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
            return a.size() == b.size()
                    && a.entrySet().stream().allMatch(field -> {
                        Object other = b.get(field.getKey());
                        return other != null && equal(field.getValue(), other);
                    });
        }
        return left.equals(right);
    }

    @SuppressWarnings("unchecked") // They are of one class.
    private int compare(Object left, Object right) {
        if (left instanceof Number a && right instanceof Number b) {
            return numbers.compare(a, b);
        } else if (left instanceof Comparable<?> && left.getClass() == right.getClass()) {
            return ((Comparable<Object>) left).compareTo(right);
        }
        throw new IllegalArgumentException(kindOf(left) + " cannot be compared with " + kindOf(right));
    }

    /** As a template prints it. */
    private String text(Object value) {
        if (value instanceof Number number) {
            return numbers.text(number);
        }
        return value instanceof Map<?, ?> || value instanceof List<?>
                ? run.json(value)
                : Template.text(run.result(value));
    }

    private String join(List<?> list, String between) {
        return list.stream().map(this::text).collect(Collectors.joining(between));
    }

    private Object decode(byte[] json) {
        run.spend(json.length / 16);
        try {
            return run.toCel(Json.read(json));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("json.decode was given no JSON: " + e.getMessage(), e);
        }
    }

    private byte[] bytes(String function, Object value) {
        if (value instanceof String text) {
            run.spend(text.length() / Budget.CHARACTERS_A_STEP);
            return text.getBytes(UTF_8);
        } else if (value instanceof CelByteString bytes) {
            run.spend(bytes.size() / Budget.CHARACTERS_A_STEP);
            return bytes.toByteArray();
        }
        throw misfit(function, "a string or bytes", value);
    }

    private String formatTime(Object time, String pattern, String zone) {
        if (!(time instanceof Instant instant)) {
            throw misfit("format with a pattern", "a timestamp, as in timestamp(payload.at)", time);
        }
        run.spend(pattern.length());
        return TimeFormat.pattern(pattern).format(instant.atZone(TimeFormat.zone(zone)));
    }

    private static Number summand(Object value) {
        if (value instanceof Number number) {
            return number;
        }
        throw misfit("sum", "numbers, which decimal() makes of strings", value);
    }

    private static List<Object> notEmpty(String function, List<Object> list) {
        if (list.isEmpty()) {
            throw new IllegalArgumentException(function.replace("@", "") + " needs a list that is not empty");
        }
        return list;
    }

    private static boolean areOrdered(Number a, Number b) {
        return !Double.isNaN(a.doubleValue()) && !Double.isNaN(b.doubleValue());
    }

    static IllegalArgumentException misfit(String function, String needed, Object found) {
        return new IllegalArgumentException(function + " was given " + kindOf(found) + ", and needs " + needed);
    }

    static String kindOf(Object value) {
        if (value instanceof Instant || value instanceof Duration) {
            return value instanceof Instant ? "a timestamp" : "a duration";
        }
        return value instanceof CelByteString ? "bytes" : Expression.kindOf(value instanceof NullValue ? null : value);
    }
}
