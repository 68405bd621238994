package io.hermes.rules.template;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Budget;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A string's {@code format}. It adds widths, flags and exact numbers to CEL's, which still writes all other values. */
final class TextFormat {
    private static final Pattern CLAUSE = Pattern.compile("%(?:%|([-+0,]*+)(\\d{0,3})(?:\\.(\\d{1,3}))?([sdfebxXo]))?");
    private static final Pattern NUMBER = Pattern.compile("([-+]?)(\\w*)(.*)");
    private static final Map<String, Integer> RADIXES = Map.of("b", 2, "o", 8, "x", 16, "X", 16);

    private final String pattern;
    private final long clauses;

    /** Throws an IllegalArgumentException if a clause is not valid. */
    TextFormat(String pattern) {
        this.pattern = pattern;
        long found = 0;
        for (Matcher clause = CLAUSE.matcher(pattern); clause.find(); ) {
            if (clause.group().equals("%")) {
                throw new IllegalArgumentException(
                        "format does not know the clause at its character " + (clause.start() + 1)
                                + "; write one such as %s, %d, %02d, %.2f or %x, and %% for a percent sign");
            }
            found += clause.group(4) == null ? 0 : 1;
        }
        clauses = found;
    }

    void checkCount(int values) {
        if (values < clauses) {
            throw new IllegalArgumentException("format has clauses for " + clauses + " values, and is given " + values);
        }
    }

    String format(List<?> values, CelNumbers numbers, CelEvaluation run) {
        checkCount(values.size());
        Iterator<?> next = values.iterator();
        return CLAUSE.matcher(pattern).replaceAll(clause -> {
            if (clause.group(4) == null) {
                return "%";
            }
            Object value = next.next();
            String text = write(clause, value, numbers);
            String padded = pad(clause, text, value instanceof Number);
            run.spend(padded.length() / Budget.CHARACTERS_A_STEP + (padded.length() - text.length()) / 8);
            return Matcher.quoteReplacement(padded);
        });
    }

    private static String write(MatchResult clause, Object value, CelNumbers numbers) {
        String verb = clause.group(4);
        String places = clause.group(3);
        if (value instanceof Number number && numbers.kind(number) != CelNumbers.Kind.DOUBLE) {
            BigDecimal exact = numbers.exact(number);
            if (verb.equals("f")) {
                return exact.setScale(places == null ? 6 : Integer.parseInt(places), RoundingMode.HALF_UP)
                        .toPlainString();
            } else if (verb.equals("d") || verb.equals("s")) {
                return exact.toPlainString();
            } else if (numbers.isStandIn(number) && exact.scale() <= 0 && RADIXES.containsKey(verb)) {
                String digits = exact.toBigInteger().toString(RADIXES.get(verb));
                return verb.equals("X") ? digits.toUpperCase(Locale.ROOT) : digits;
            }
        }
        return (String) CelLanguage.standard(
                "payload[0].format([payload[1]])",
                List.of(
                        "%" + (places == null ? "" : "." + places) + verb,
                        verb.equals("s") ? withDigits(value, numbers) : value));
    }

    private static Object withDigits(Object value, CelNumbers numbers) {
        if (value instanceof Map<?, ?> fields) {
            return Maps.transformValues(fields, field -> withDigits(field, numbers));
        } else if (value instanceof List<?> elements) {
            return Lists.transform(elements, element -> withDigits(element, numbers));
        }
        return numbers.isStandIn(value) ? numbers.text((Number) value) : value;
    }

    private static String pad(MatchResult clause, String text, boolean isNumber) {
        String flags = clause.group(1);
        String sign = "";
        String rest = text;
        Matcher number = NUMBER.matcher(text);
        if (isNumber && number.matches()) {
            sign = number.group(1).isEmpty() && flags.contains("+") ? "+" : number.group(1);
            String whole = number.group(2);
            rest = (flags.contains(",") ? whole.replaceAll("(?<=\\d)(?=(\\d{3})++$)", ",") : whole) + number.group(3);
        }
        int width = clause.group(2).isEmpty() ? 0 : Integer.parseInt(clause.group(2));
        int missing = Math.max(0, width - sign.length() - rest.codePointCount(0, rest.length()));
        if (flags.contains("-")) {
            return sign + rest + " ".repeat(missing);
        }
        return flags.contains("0") ? sign + "0".repeat(missing) + rest : " ".repeat(missing) + sign + rest;
    }
}
