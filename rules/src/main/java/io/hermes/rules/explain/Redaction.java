package io.hermes.rules.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.JsonMask;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.match.FieldPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides the fields that a collector lists under {@code redact}. Actions are given the event itself.
 *
 * <p>A value can be copied in endless ways, so nothing here looks for one. What derives from an event with hidden fields
 * is hidden whole, but for the parts that are known to be safe.
 */
public final class Redaction {
    public static final String HIDDEN = "[redacted]";
    public static final Redaction NONE = new Redaction(List.of());

    /** The paths of an event whose body was made from another's hidden fields. */
    public static final List<String> WHOLE_BODY = List.of("$.payload");

    private static final String PAYLOAD = "$['payload']";
    private static final String ENVELOPE = "$['envelope']";

    private static final byte[] HIDDEN_AS_JSON = ('"' + HIDDEN + '"').getBytes(UTF_8);

    private final List<FieldPath> paths;

    public Redaction(List<String> paths) {
        this.paths = paths.stream().map(FieldPath::compile).toList();
    }

    /** What is hidden in a stored event: the paths that held when it was stored, and those of its collector now. */
    public static Redaction of(Rules rules, Event event) {
        return new Redaction(paths(rules, event.collector(), event.redact()));
    }

    /** The same for an event in a call, which hides what any member of its group does. */
    public static List<String> paths(Rules rules, Event event) {
        List<String> own = paths(rules, event.collector(), event.redact());
        return event.earlier().isEmpty()
                ? own
                : Stream.concat(own.stream(), event.earlier().stream().flatMap(member -> paths(rules, member).stream()))
                        .distinct()
                        .toList();
    }

    /** The stored paths together with the collector's. For a collector that is gone, any other's may be its successor. */
    public static List<String> paths(Rules rules, String collector, List<String> stored) {
        CollectorSpec spec = rules.collector(collector).orElse(null);
        if (spec != null && stored.containsAll(spec.redact())) {
            return stored;
        }
        boolean own = Rules.isAlerts(collector) || rules.executor(collector).isPresent();
        Stream<CollectorSpec> now = spec != null
                ? Stream.of(spec)
                : own
                        ? Stream.empty()
                        : Maps.filterKeys(
                                rules.collectors(),
                                other -> ResourceName.namespaceOf(other).equals(ResourceName.namespaceOf(collector)))
                                .values()
                                .stream();
        return Stream.concat(stored.stream(), now.flatMap(each -> each.redact().stream()))
                .distinct()
                .toList();
    }

    public boolean hidesAnything() {
        return !paths.isEmpty();
    }

    /** The event as people may see it. A body in which something is hidden becomes JSON; any other keeps its bytes. */
    public Event apply(Event event) {
        if (paths.isEmpty()) {
            return event;
        }
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        Scope.of(event).document().forEach((name, value) -> document.put(name, copy(value)));
        Body envelope = event.envelope();
        if (envelope != null) {
            hideInElement(document, envelope);
        }
        paths.forEach(path -> path.replace(document, HIDDEN));
        if (requireNonNullElse(envelope, event.body()).listsOnlyWhatRepeats()) {
            hideByName(document.get("payload"));
        }
        return event.withContent(
                        strings(document.get("headers")),
                        strings(document.get("query")),
                        body(event.body(), document.get("payload")),
                        envelope == null ? null : body(envelope, document.get("envelope")))
                .after(event.earlier().stream().map(this::apply).toList());
    }

    /** The same for an event that could not be read, in whose body the paths mean nothing. */
    public Event applyToUndecodable(Event event) {
        Event shown = apply(event);
        return hidesInBody()
                ? shown.withContent(
                        shown.headers(),
                        shown.query(),
                        Body.text(HIDDEN),
                        event.envelope() == null ? null : Body.text(HIDDEN))
                : shown;
    }

    /** The same for a body that stands alone, if that can be had cheaply. It reads alike, but may have other escapes. */
    public Optional<Body> quickBody(Body body) {
        List<JsonMask.Path> ways = new ArrayList<>();
        for (FieldPath path : paths) {
            Optional<JsonMask.Path> way = path.withinPayload();
            if (way.isEmpty() && path.toString().startsWith(PAYLOAD)) {
                return Optional.empty();
            }
            way.ifPresent(ways::add);
        }
        return JsonMask.replace(body, ways, HIDDEN_AS_JSON);
    }

    /**
     * A path may have been written for an element of a split or for the whole message, so it hides in both. The element
     * is then shown as it stands in the envelope. If it stands nowhere there, the split has computed it.
     */
    private void hideInElement(Map<String, @Nullable Object> document, Body message) {
        Object envelope = message.payload();
        Map<String, @Nullable Object> whole = new HashMap<>();
        whole.put("payload", copy(envelope));
        for (FieldPath path : paths) {
            if (isInBody(path)) {
                FieldPath.compile(path.toString().replace(ENVELOPE, PAYLOAD)).replace(whole, HIDDEN);
            }
        }
        if (message.listsOnlyWhatRepeats()) {
            hideByName(whole.get("payload"));
        }
        Object element = document.get("payload");
        Object shown = whole.get("payload");
        if (!Objects.equals(shown, envelope)) {
            document.put(
                    "payload",
                    counterpart(element, envelope, shown).map(Redaction::copy).orElse(HIDDEN));
        }
        // The split may have given a hidden field its name, or decoded it, and the envelope then holds the value
        // elsewhere.
        boolean renamed = paths.stream()
                        .anyMatch(path -> path.toString().startsWith(PAYLOAD)
                                && (!occursIn(envelope, path) || occursIn(element, path)))
                && counterpart(element, envelope, envelope).isEmpty();
        document.put("envelope", renamed ? HIDDEN : shown);
        paths.forEach(path -> path.withinEnvelope().ifPresent(deep -> deep.replace(document, HIDDEN)));
    }

    /**
     * In XML, a path that was written for one element misses when it repeats, and the other way round. So every element
     * and attribute with the path's last name is hidden.
     */
    private void hideByName(@Nullable Object copied) {
        Set<String> names = paths.stream()
                .filter(Redaction::isInBody)
                .flatMap(path -> path.lastNames().stream())
                .flatMap(name -> Stream.of(name, "@" + name))
                .collect(Collectors.toSet());
        hideNamed(copied, names);
    }

    private static void hideNamed(@Nullable Object copied, Set<String> names) {
        if (copied instanceof Map<?, ?> fields) {
            @SuppressWarnings("unchecked") // As copy() made it.
            Map<String, @Nullable Object> mutable = (Map<String, @Nullable Object>) fields;
            mutable.replaceAll((name, field) -> names.contains(name) ? HIDDEN : field);
            fields.values().forEach(field -> hideNamed(field, names));
        } else if (copied instanceof List<?> elements) {
            elements.forEach(element -> hideNamed(element, names));
        }
    }

    private static boolean isInBody(FieldPath path) {
        return path.toString().startsWith(PAYLOAD) || path.toString().startsWith(ENVELOPE);
    }

    private static boolean occursIn(@Nullable Object message, FieldPath path) {
        Map<String, @Nullable Object> document = new HashMap<>();
        document.put("payload", copy(message));
        path.replace(document, HIDDEN);
        return !Objects.equals(document.get("payload"), message);
    }

    /** What stands in {@code shown} where {@code wanted} stands in {@code original}. */
    private static Optional<Object> counterpart(
            @Nullable Object wanted, @Nullable Object original, @Nullable Object shown) {
        if (Objects.equals(wanted, original)) {
            return Optional.ofNullable(shown);
        } else if (original instanceof Map<?, ?> fields && shown instanceof Map<?, ?> others) {
            return fields.keySet().stream()
                    .flatMap(name -> counterpart(wanted, fields.get(name), others.get(name)).stream())
                    .findFirst();
        } else if (original instanceof List<?> elements && shown instanceof List<?> others) {
            return IntStream.range(0, elements.size())
                    .boxed()
                    .flatMap(i -> counterpart(wanted, elements.get(i), others.get(i)).stream())
                    .findFirst();
        }
        return Optional.empty();
    }

    private boolean hidesInBody() {
        return paths.stream().anyMatch(Redaction::isInBody);
    }

    private Body body(Body original, @Nullable Object shown) {
        // Nobody can say where the fields are in a body that did not parse.
        if (HIDDEN.equals(shown) || (original.payload() instanceof String && hidesInBody())) {
            return Body.text(HIDDEN);
        }
        if (!Objects.equals(shown, original.payload())) {
            return Body.json(shown);
        }
        // Paths that find nothing in XML or multipart were not written for it, and its bytes hold more than its fields.
        return original.listsOnlyWhatRepeats() && hidesInBody() ? Body.text(HIDDEN) : original;
    }

    private static Map<String, String> strings(@Nullable Object value) {
        Map<String, String> strings = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((name, field) -> strings.put(String.valueOf(name), String.valueOf(field)));
        }
        return strings;
    }

    private static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            fields.forEach((name, field) -> copy.put(name, copy(field)));
            return copy;
        }
        return value instanceof List<?> elements
                ? elements.stream().map(Redaction::copy).collect(Collectors.toCollection(ArrayList::new))
                : value;
    }
}
