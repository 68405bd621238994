package io.hermes.runtime.history;

import com.google.common.collect.Maps;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.State;
import io.hermes.rules.engine.Task;
import io.hermes.runtime.store.Flow;
import java.time.Instant;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which events a person means. With a route, executor, reason or message, the status is that of a delivery which has them; else
 * it is the event's own.
 */
public final class Filter {
    /** What can be asked for. */
    public enum Field {
        REF,
        ID,
        /** An id, a ref, a key or text. */
        FIND,
        CONTAINS,
        FIELD,
        VALUE,
        STATUS,
        COLLECTOR,
        SOURCE,
        TYPE,
        KEY,
        ROUTE,
        EXECUTOR,
        REASON,
        MESSAGE,
        PARENT,
        REPEATED,
        SINCE,
        UNTIL
    }

    public static final Filter ANY = new Filter(new EnumMap<>(Field.class));

    /** Names the zone of {@code since} and {@code until}. It is not kept, since they are fixed as instants. */
    public static final String ZONE = "zone";

    private static final int LONGEST_TEXT = 1000;
    private static final Pattern HTTP_STATUS = Pattern.compile("(?i)(?:HTTP ?)?(\\d{3})");

    private final Map<Field, String> values;
    private final Optional<ContentQuery> content;
    private final Set<EventStatus> statuses = EnumSet.noneOf(EventStatus.class);

    private Filter(Map<Field, String> values) {
        this.values = values;
        content = ContentQuery.of(values);
        find(Field.STATUS).stream()
                .flatMap(list -> Arrays.stream(list.split(",", -1)))
                .forEach(status -> statuses.add(Names.parse("status", status.strip(), EventStatus.class)));
    }

    /** Reads named values. Empty ones are left out, and times such as {@code 2h} are fixed at {@code now}. */
    public static Filter parse(Map<String, String> named, Instant now) {
        Map<Field, String> values = new EnumMap<>(Field.class);
        Times times = Times.in(named.getOrDefault(ZONE, ""), now);
        Maps.filterKeys(named, name -> !name.equals(ZONE)).forEach((name, value) -> {
            Field field = Names.parse("filter", name, Field.class);
            if (value.indexOf('\0') >= 0) {
                throw new BadQuery(name + " holds a NUL character, which no stored value does");
            }
            if (!value.isEmpty()) {
                values.put(
                        field,
                        switch (field) {
                            case REF, PARENT -> Names.uuid(name, value).toString();
                            case SINCE, UNTIL -> times.parse(name, value).toString();
                            case REASON -> reason(value);
                            case FIND, CONTAINS, FIELD, VALUE, MESSAGE -> notTooLong(name, value);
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

    private static String reason(String text) {
        Matcher status = HTTP_STATUS.matcher(text);
        return status.matches() ? "HTTP " + status.group(1) : text;
    }

    private static String notTooLong(String name, String text) {
        if (text.length() > LONGEST_TEXT) {
            throw new BadQuery(name + " has " + text.length() + " characters; use at most " + LONGEST_TEXT);
        }
        return text;
    }

    /** How to ask for exactly this type, even if it ends in a star. */
    static String exactly(String type) {
        return type.endsWith("*") ? type.substring(0, type.length() - 1) + "\\*" : type;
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
        return find(Field.TYPE)
                .filter(type -> !type.endsWith("*") || type.endsWith("\\*"))
                .map(type -> type.endsWith("*") ? type.substring(0, type.length() - 2) + "*" : type);
    }

    Optional<ContentQuery> content() {
        return content;
    }

    /** Whether this is an alert that no route took. That is no fault, so it is unmatched only to those who name it. */
    boolean overlooks(Flow flow) {
        return flow.outcome() == Flow.Outcome.UNMATCHED
                && Rules.isAlerts(flow.collector())
                && !has(Field.COLLECTOR, Field.TYPE, Field.ID, Field.REF, Field.FIND);
    }

    /** Whether only an event that still has a delivery can match. */
    boolean needsDelivery() {
        return has(Field.REASON, Field.MESSAGE)
                || !(allows(EventStatus.SUCCEEDED) || allows(EventStatus.UNMATCHED) || allows(EventStatus.UNDECODABLE));
    }

    /** Whether an event of this flow can match by what it was when it arrived. */
    boolean matches(Flow flow) {
        boolean status = switch (flow.outcome()) {
            case ROUTED ->
                Set.of(EventStatus.SUCCEEDED, EventStatus.PENDING, EventStatus.DEAD, EventStatus.CANCELLED).stream()
                        .anyMatch(this::allows);
            case UNMATCHED -> allows(EventStatus.UNMATCHED) && !(has(Field.STATUS) && overlooks(flow));
            case UNDECODABLE -> allows(EventStatus.UNDECODABLE);
        };
        return status
                && matchesSort(flow)
                && find(Field.ROUTE).map(flow.routes()::contains).orElse(true);
    }

    boolean matches(Task task, State state, String reason) {
        return allows(state.status()) && names(task) && is(Field.REASON, reason);
    }

    /** Whether a task has the route and the executor that are asked for. */
    boolean names(Task task) {
        return is(Field.ROUTE, task.route()) && is(Field.EXECUTOR, task.executor());
    }

    /** An event's unfinished deliveries with the status, route, executor and reason that are asked for. */
    Stream<Delivery> matching(ListedEvent event) {
        return event.deliveries().stream().filter(each -> matches(each.task(), each.state(), each.reason()));
    }

    /** Judges what a listed event shows. The ref and the times choose the candidates, and {@link Search} judges the rest. */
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
        if (!has(Field.ROUTE, Field.EXECUTOR, Field.REASON, Field.MESSAGE)) {
            return allows(event.status()) && matches(event.flow());
        }
        return matching(event).findAny().isPresent()
                || (!has(Field.REASON, Field.MESSAGE)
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
                        || exactType()
                                .map(flow.type()::equals)
                                .orElseGet(() -> flow.type().regionMatches(0, type, 0, type.length() - 1)));
    }

    private boolean is(Field field, String value) {
        return values.getOrDefault(field, value).equals(value);
    }
}
