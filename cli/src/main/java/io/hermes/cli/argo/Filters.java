package io.hermes.cli.argo;

import com.google.common.collect.Lists;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A dependency's {@code filters}, as one clause. */
final class Filters {
    /**
     * What a filter, or a list of them, makes of an event.
     *
     * @param readable whether Argo meets no error, such as a missing path
     */
    record Outcome(Clause passes, Clause readable) {
        static Outcome of(Clause passes) {
            return new Outcome(passes, Clause.ALWAYS);
        }
    }

    private static final Outcome NOT_IMPORTED = Outcome.of(Clause.of(Cel.MISSING));

    private Filters() {}

    static Clause of(Field dependency, Value data, Value context) {
        Field filters = dependency
                .get("filters")
                .only("data exprs context time script dataLogicalOperator exprLogicalOperator");
        List<Outcome> groups = new ArrayList<>();
        list(
                        filters.get("data"),
                        filters.get("dataLogicalOperator"),
                        filter -> Optional.of(DataFilter.of(filter, data)))
                .ifPresent(groups::add);
        list(filters.get("exprs"), filters.get("exprLogicalOperator"), filter -> expression(filter, data))
                .ifPresent(groups::add);
        one(filters.get("context"), filter -> context(filter, context)).ifPresent(groups::add);
        one(filters.get("time"), Filters::time).ifPresent(groups::add);
        one(filters.get("script"), filter -> Expressions.lua(filter.text(), data))
                .ifPresent(groups::add);
        List<Clause> passes = Lists.transform(groups, Outcome::passes);
        if (!isOr(dependency.get("filtersLogicalOperator")) || !filters.isSet()) {
            return Clause.all(passes);
        }
        Clause readable = groups.size() == 1 ? Clause.ALWAYS : Clause.all(Lists.transform(groups, Outcome::readable));
        if (!readable.equals(Clause.ALWAYS)) {
            dependency
                    .get("filtersLogicalOperator")
                    .warn(
                            "Argo discards an event if one kind of filter misses a path, even where another lets it pass, and so does the route");
        }
        return Clause.all(Clause.any(passes), readable);
    }

    /** Follows a path, and warns if it leads nowhere whatever the event. */
    static Value read(Field path, Value data) {
        Value value = path.attempt(
                () -> {
                    Value found = GjsonPath.follow(data, path.required());
                    var unused = found.present(); // Fails here if Hermes lacks it, where the line is known.
                    return found;
                },
                Read.of(Cel.MISSING, Holds.TEXT));
        if (value instanceof Value.Absent absent) {
            path.warn("in Argo, \"" + path.text() + "\" never finds anything: " + absent.why());
        }
        return value;
    }

    private static Optional<Outcome> one(Field filter, Function<Field, Clause> translate) {
        return filter.isSet()
                ? Optional.of(filter.attempt(() -> Outcome.of(translate.apply(filter)), NOT_IMPORTED))
                : Optional.empty();
    }

    private static Optional<Outcome> list(Field filters, Field operator, Function<Field, Optional<Outcome>> translate) {
        if (filters.items().isEmpty()) {
            return Optional.empty();
        }
        List<Outcome> outcomes = filters.items().stream()
                .flatMap(filter -> filter.attempt(() -> translate.apply(filter), Optional.of(NOT_IMPORTED)).stream())
                .toList();
        List<Clause> passes = Lists.transform(outcomes, Outcome::passes);
        if (isOr(operator)) {
            return Optional.of(new Outcome(
                    Clause.any(passes),
                    Clause.any(Clause.any(passes), Clause.all(Lists.transform(outcomes, Outcome::readable)))));
        }
        // Argo stops at the first that does not pass, and meets no error after it.
        Clause readable = Clause.ALWAYS;
        for (Outcome outcome : Lists.reverse(outcomes)) {
            readable = Clause.all(outcome.readable(), Clause.any(Clause.not(outcome.passes()), readable));
        }
        return Optional.of(new Outcome(Clause.all(passes), readable));
    }

    private static boolean isOr(Field operator) {
        return operator.oneOf("and", "or").equals("or");
    }

    private static Optional<Outcome> expression(Field filter, Value data) {
        filter.only("expr fields");
        Map<String, Value> names = new LinkedHashMap<>();
        for (Field field : filter.get("fields").items()) {
            names.put(field.only("name path").get("name").required(), read(field.get("path"), data));
        }
        if (names.isEmpty()) {
            filter.warn("Argo skips an expression without fields, and so does the route");
            return Optional.empty();
        }
        Clause readable = Clause.all(names.values().stream().map(Value::present).toList());
        Field expr = filter.get("expr");
        return Optional.of(new Outcome(
                Clause.all(
                        readable,
                        expr.attempt(() -> Expressions.govaluate(expr.required(), names), NOT_IMPORTED.passes())),
                readable));
    }

    // All that Argo compares is the same for every event of a source.
    private static Clause context(Field filter, Value context) {
        filter.only("id source specversion type datacontenttype subject time");
        boolean passes = true;
        for (String name : List.of("type", "subject", "source", "datacontenttype")) {
            Field wanted = filter.get(name);
            String actual = context.child(name).cel();
            if (wanted.isSet() && !Cel.quote(wanted.text()).equals(actual)) {
                wanted.warn("in Argo, this never holds: the " + name + " of these events is " + actual);
                passes = false;
            }
        }
        return Clause.of(passes);
    }

    private static Clause time(Field filter) {
        filter.only("start stop timezone");
        String start = timeOfDay(filter.get("start"));
        String stop = timeOfDay(filter.get("stop"));
        String zone = filter.get("timezone").text();
        if (!zone.isEmpty() && !ZoneId.getAvailableZoneIds().contains(zone)) {
            throw filter.get("timezone").refuse("found \"" + zone + "\"; write a zone such as Europe/Berlin");
        }
        String now =
                "timestamp(received_at).format(\"HH:mm:ss\"" + (zone.isEmpty() ? "" : ", " + Cel.quote(zone)) + ")";
        Clause started = Clause.of(now + " >= " + Cel.quote(start));
        Clause running = Clause.of(now + " < " + Cel.quote(stop));
        return start.compareTo(stop) < 0 ? Clause.all(started, running) : Clause.any(started, running);
    }

    private static String timeOfDay(Field time) {
        if (!time.required().matches("([01]?\\d|2[0-3]):[0-5]\\d:[0-5]\\d")) {
            throw time.refuse("found \"" + time.text() + "\"; write a time such as \"09:30:00\"");
        }
        return (time.text().length() < 8 ? "0" : "") + time.text();
    }
}
