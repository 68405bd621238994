package io.hermes.runtime.history;

import io.hermes.crds.Durations;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.Flow;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which events a person means. With a route, executor or reason, the status is that of a delivery which has them; else
 * it is the event's own.
 */
public final class Filter {
    /** What can be asked for. */
    public enum Field {
        REF,
        ID,
        STATUS,
        COLLECTOR,
        SOURCE,
        TYPE,
        KEY,
        ROUTE,
        EXECUTOR,
        REASON,
        PARENT,
        REPEATED,
        SINCE,
        UNTIL
    }

    public static final Filter ANY = new Filter(new EnumMap<>(Field.class));

    private final Map<Field, String> values;
    private final Set<EventStatus> statuses = EnumSet.noneOf(EventStatus.class);

    private Filter(Map<Field, String> values) {
        this.values = values;
        find(Field.STATUS).stream()
                .flatMap(list -> Arrays.stream(list.split(",", -1)))
                .forEach(status -> statuses.add(Names.parse("status", status.strip(), EventStatus.class)));
    }

    /** Reads named values. Empty ones are left out, and times such as {@code 2h} are fixed at {@code now}. */
    public static Filter parse(Map<String, String> named, Instant now) {
        Map<Field, String> values = new EnumMap<>(Field.class);
        named.forEach((name, value) -> {
            Field field = Names.parse("filter", name, Field.class);
            if (value.indexOf('\0') >= 0) {
                throw new BadQuery(name + " holds a NUL character, which no stored value does");
            }
            if (!value.isEmpty()) {
                values.put(
                        field,
                        switch (field) {
                            case REF, PARENT -> Names.uuid(name, value).toString();
                            case SINCE, UNTIL -> time(name, value, now).toString();
                            case REPEATED -> onlyTrue(name, value);
                            case STATUS -> value.toLowerCase(Locale.ROOT);
                            default -> value;
                        });
            }
        });
        return new Filter(values);
    }

    private static String onlyTrue(String name, String text) {
        if (!text.equals("true")) {
            throw new BadQuery(name + " is \"" + text + "\"; write true, or leave it out");
        }
        return text;
    }

    private static Instant time(String name, String text, Instant now) {
        try {
            if (text.matches(Durations.PATTERN)) {
                return now.minus(Durations.parse(text));
            } else if (text.matches("\\d{4}-\\d\\d-\\d\\d")) {
                return LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            // In an address, a plus sign that was not encoded arrives as a space.
            return text.equals("now")
                    ? now
                    : OffsetDateTime.parse(text.strip().replace(' ', '+')).toInstant();
        } catch (DateTimeParseException e) {
            throw new BadQuery(
                    name + " is \"" + text
                            + "\"; write an age such as 30m, 2h or 7d, a UTC date such as 2027-01-31, or a time such as 2027-01-31T09:00Z");
        }
    }

    public Filter with(Field field, String value) {
        Map<Field, String> more = new EnumMap<>(Field.class);
        more.putAll(values);
        more.put(field, value);
        return new Filter(more);
    }

    public Optional<String> find(Field field) {
        return Optional.ofNullable(values.get(field));
    }

    public @Nullable String get(Field field) {
        return values.get(field);
    }

    /** Whether any of these fields is given. */
    public boolean has(Field... fields) {
        return !Collections.disjoint(values.keySet(), List.of(fields));
    }

    /** Whether no other field is given. */
    public boolean hasOnly(Field... fields) {
        return List.of(fields).containsAll(values.keySet());
    }

    /** The values by name, as {@link #parse} reads them. */
    public Map<String, String> named() {
        return values.entrySet().stream()
                .collect(Collectors.toMap(
                        entry -> Names.of(entry.getKey()), Map.Entry::getValue, (a, b) -> a, LinkedHashMap::new));
    }

    public boolean allows(EventStatus status) {
        return statuses.isEmpty() || statuses.contains(status);
    }

    /** The type that is asked for, unless it is a prefix. */
    Optional<String> exactType() {
        return find(Field.TYPE).filter(type -> !type.endsWith("*"));
    }

    /** Whether only an event that still has a delivery can match. */
    boolean needsDelivery() {
        return has(Field.REASON)
                || !(allows(EventStatus.SUCCEEDED) || allows(EventStatus.UNMATCHED) || allows(EventStatus.UNDECODABLE));
    }

    /** Whether an event of this flow can match by what it was when it arrived. */
    boolean matches(Flow flow) {
        boolean status = switch (flow.outcome()) {
            case ROUTED ->
                Set.of(EventStatus.SUCCEEDED, EventStatus.PENDING, EventStatus.DEAD, EventStatus.CANCELLED).stream()
                        .anyMatch(this::allows);
            case UNMATCHED -> allows(EventStatus.UNMATCHED);
            case UNDECODABLE -> allows(EventStatus.UNDECODABLE);
        };
        return status
                && matchesSort(flow)
                && find(Field.ROUTE).map(flow.routes()::contains).orElse(true)
                && find(Field.EXECUTOR).map(flow.executors()::contains).orElse(true);
    }

    boolean matches(Task task, State state, String reason) {
        return allows(state.status())
                && is(Field.ROUTE, task.route())
                && is(Field.EXECUTOR, task.executor())
                && is(Field.REASON, reason);
    }

    /** Judges all but the ref and the times, which choose the candidates. */
    boolean matches(ListedEvent event) {
        UUID parent = event.parent();
        if (!(is(Field.ID, event.id())
                && is(Field.SOURCE, event.source())
                && is(Field.KEY, event.key())
                && is(Field.PARENT, parent == null ? "" : parent.toString())
                && (event.repeated() || !has(Field.REPEATED))
                && matchesSort(event.flow()))) {
            return false;
        }
        if (!has(Field.ROUTE, Field.EXECUTOR, Field.REASON)) {
            return allows(event.status());
        }
        return event.deliveries().stream().anyMatch(each -> matches(each.task(), each.state(), each.reason()))
                || (!has(Field.REASON)
                        && matches(event.flow())
                        && (statuses.isEmpty() || (event.deliveries().isEmpty() && allows(event.status()))));
    }

    /** Judges what a repeat shares with its event. */
    boolean matchesRepeatOf(ListedEvent first) {
        return is(Field.REF, first.ref().toString())
                && is(Field.ID, first.id())
                && is(Field.SOURCE, first.source())
                && matchesSort(first.flow());
    }

    private boolean matchesSort(Flow flow) {
        String type = values.getOrDefault(Field.TYPE, "*");
        return is(Field.COLLECTOR, flow.collector())
                && (flow.hasManyTypes()
                        || (type.endsWith("*")
                                ? flow.type().regionMatches(0, type, 0, type.length() - 1)
                                : flow.type().equals(type)));
    }

    private boolean is(Field field, String value) {
        return values.getOrDefault(field, value).equals(value);
    }
}
