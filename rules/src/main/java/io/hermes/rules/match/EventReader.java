package io.hermes.rules.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.EventTemplates;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns one collector's messages into events: splits them, names them, and says which are undecodable. */
public final class EventReader {
    public static final int MAX_SPLIT = 10_000;
    public static final int MAX_PRIORITY = 1_000_000;

    private static final String MISFIT = "schema: ";

    // Any other problem was the source's, which may have kept only a part of the message. A watch's when is not
    // asked again, since the object's earlier version is not kept with the event.
    private static final Pattern OWN_PROBLEM = Pattern.compile(
            "(?<naming>event\\.\\w+: |the event's |schema: )|split: |when: |the body (is not (valid (?!gzip|deflate)|a valid form)|has more than)");

    private final String collector;
    private final Relabelling relabelling;
    private final @Nullable Expression split;
    private final @Nullable PayloadSchema schema;
    private final @Nullable Template id;
    private final @Nullable Template type;
    private final @Nullable Template source;
    private final @Nullable Template key;
    private final @Nullable Template priority;

    /** Compiles a spec that has been admitted. */
    public EventReader(String collector, CollectorSpec spec) {
        this(collector, Relabelling.of(spec), spec.split(), spec.event(), spec.schema());
    }

    private EventReader(
            String collector,
            Relabelling relabelling,
            @Nullable String split,
            EventTemplates templates,
            @Nullable JsonNode schema) {
        this.schema = schema == null || schema.isNull() ? null : PayloadSchema.compile(schema);
        this.collector = collector;
        this.relabelling = relabelling;
        this.split = split == null ? null : Expression.compile(split);
        this.id = compile(templates.id());
        this.type = compile(templates.type());
        this.source = compile(templates.source());
        this.key = compile(templates.key());
        this.priority = compile(templates.priority());
    }

    /** A reader that takes messages as they are. */
    public static EventReader plain(String collector) {
        return new EventReader(
                collector, Relabelling.NONE, null, new EventTemplates(null, null, null, null, null), null);
    }

    /** Gives one reading, or one for each element that {@code split} gives, which may be none. */
    public List<Reading> read(Message message, Instant receivedAt) {
        Event whole = withDefaults(message, receivedAt);
        String problem = relabelling.problem(message);
        if (problem == null && whole.hops() > Event.MAX_HOPS) {
            problem = "it has passed through Hermes more than " + Event.MAX_HOPS + " times; look for a loop of routes";
        }
        if (problem != null) {
            return List.of(new Draft(whole, problem).unnamed());
        }
        return split == null ? checked(List.of(name(whole)), whole.body()) : split(split, whole);
    }

    /** What an undecodable event gives now: readings that replace it, or none and the reason why it stays. */
    public record Rereading(
            List<Reading> readings, @Nullable String problem) {}

    /** Reads an event that was stored as undecodable for this reason. It gives nothing if no setting could help. */
    public Optional<Rereading> readAgain(Event stored, String problem, Instant now) {
        Matcher own = OWN_PROBLEM.matcher(problem);
        if (!own.lookingAt()) {
            return Optional.empty();
        }
        boolean named = own.group("naming") != null;
        boolean parsed = named && !(problem.startsWith(MISFIT) && stored.envelope() == null);
        Body body = relabelling.of(stored, parsed, problem.startsWith("the body "));
        var message = new Message(
                body,
                stored.headers(),
                stored.query(),
                stored.id(),
                stored.type(),
                stored.source(),
                stored.key(),
                null,
                false,
                null);
        List<Reading> readings = new ArrayList<>();
        for (Message each : relabelling.records(message, stored)) {
            boolean readable = relabelling.problem(each) == null;
            if (readable && (stored.envelope() != null || (named && split == null))) {
                Event event = withDefaults(each, now)
                        .withContent(each.headers(), each.query(), each.body(), stored.envelope());
                readings.addAll(checked(
                        List.of(name(event, (field, template) -> wasApplied(field, template, problem))), each.body()));
            } else {
                readings.addAll(read(each, now));
            }
        }
        boolean stillUndecodable = readings.size() == 1
                && readings.get(0).problem() != null
                && readings.get(0).event().body().equals(body);
        return Optional.of(
                stillUndecodable ? new Rereading(List.of(), readings.get(0).problem()) : new Rereading(readings, null));
    }

    /** A template that builds on its own field has done so already, unless it was the one that failed. */
    private static boolean wasApplied(String field, Template template, String problem) {
        String own = field.equals("id") || field.equals("type") ? "event_" + field : field;
        return !problem.startsWith("event." + field)
                && !problem.contains("; event." + field + ": ")
                && template.toString().matches("(?s).*\\$\\{(.*[^\\w.])?" + own + "\\b.*");
    }

    private List<Reading> split(Expression split, Event whole) {
        List<?> elements;
        try {
            elements = elements(split, whole);
        } catch (TemplateException e) {
            return List.of(new Draft(whole, "split: " + e.getMessage()).unnamed());
        }
        List<Reading> readings = new ArrayList<>(elements.size());
        for (Object element : elements) {
            readings.add(name(new Event(
                    whole.id() + "#" + readings.size(),
                    whole.type(),
                    collector,
                    whole.source(),
                    whole.key(),
                    0,
                    whole.receivedAt(),
                    whole.headers(),
                    whole.query(),
                    Body.json(element),
                    whole.body(),
                    null,
                    whole.hops())));
        }
        return checked(readings, whole.body());
    }

    /** A misfit keeps its name, so that it is found by its id. No undecodable event makes a later one a duplicate. */
    private List<Reading> checked(List<Reading> readings, Body message) {
        if (schema == null) {
            return readings;
        }
        Budget budget = PayloadSchema.budgetFor(message.bytes().length);
        List<Reading> checked = new ArrayList<>(readings.size());
        for (Reading reading : readings) {
            checked.add(schema.misfits(reading.event().body().payload(), budget, "payload")
                    .map(misfits -> new Reading(
                            reading.event(),
                            MISFIT
                                    + Draft.cut(misfits, 12_000)
                                    + (reading.problem() == null ? "" : "; " + reading.problem())))
                    .orElse(reading));
        }
        return checked;
    }

    private static List<?> elements(Expression split, Event whole) {
        if (whole.body().listsOnlyWhatRepeats() && hasEmptyParent(split.path(), whole.body())) {
            return List.of();
        }
        Object value = split.evaluate(Scope.of(whole));
        if ((value instanceof Map || value instanceof String) && whole.body().listsOnlyWhatRepeats()) {
            return List.of(value);
        }
        if (!(value instanceof List<?> elements)) {
            throw new TemplateException(split.toString(), "gave " + Expression.kindOf(value) + ", not a list");
        }
        if (elements.size() > MAX_SPLIT) {
            throw new TemplateException(
                    split.toString(),
                    "gave " + elements.size() + " elements, and a message may have " + MAX_SPLIT
                            + "; send smaller batches");
        }
        return elements;
    }

    /** XML writes an empty list as a parent without children. One with other children may mean a misspelt path. */
    private static boolean hasEmptyParent(List<Object> path, Body body) {
        if (path.size() < 3 || !path.get(0).equals("payload")) {
            return false;
        }
        Object parent = body.payload();
        for (Object name : path.subList(1, path.size() - 1)) {
            parent = parent instanceof Map<?, ?> fields ? fields.get(name) : null;
        }
        return parent instanceof Map<?, ?> fields
                ? !fields.containsKey(path.get(path.size() - 1))
                        && fields.keySet().stream()
                                .allMatch(name -> name.toString().startsWith("@"))
                : parent instanceof String text && text.isBlank();
    }

    private Reading name(Event event) {
        return name(event, (field, template) -> false);
    }

    private Reading name(Event event, BiPredicate<String, Template> leftOut) {
        Draft draft = new Draft(event, null, leftOut);
        return draft.finish(
                draft.render("id", id, event.id()),
                draft.render("type", type, event.type()),
                draft.render("source", source, event.source()),
                draft.render("key", key, event.key()),
                priority == null ? 0 : draft.priority(draft.render("priority", priority, "0")));
    }

    private Event withDefaults(Message message, Instant receivedAt) {
        String given = message.givenId();
        String hops = message.headers().get(Event.HOPS_HEADER);
        Integer hopCount = hops == null ? null : Ints.tryParse(hops.strip());
        return new Event(
                given.isEmpty() && id == null ? Event.newId(receivedAt) : given,
                orElse(message.type(), collector),
                collector,
                orElse(message.source(), collector),
                orElse(message.key(), ""),
                0,
                Instant.ofEpochMilli(receivedAt.toEpochMilli()),
                message.headers(),
                message.query(),
                message.body(),
                null,
                null,
                hopCount == null ? 0 : Math.max(0, hopCount));
    }

    private static String orElse(@Nullable String given, String otherwise) {
        return given == null || given.isEmpty() ? otherwise : given;
    }

    private static @Nullable Template compile(@Nullable String template) {
        return template == null ? null : Template.compile(template);
    }
}
