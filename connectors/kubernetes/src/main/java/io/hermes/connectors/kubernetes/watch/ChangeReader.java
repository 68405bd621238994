package io.hermes.connectors.kubernetes.watch;

import io.hermes.connectors.kubernetes.Annotations;
import io.hermes.crds.collector.KubernetesCollector;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.store.Remembered;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns one change of an object into a message, unless the collector's {@code when} is false. */
final class ChangeReader {
    private static final Pattern MISSING_FIELD = Pattern.compile("there is no field \"(.*)\"");
    // A scope is an event's. Only the names that are added to it may be read.
    private static final Scope EMPTY = Scope.of(EventReader.plain("watch")
            .read(Message.of(Body.text("")), Instant.EPOCH)
            .get(0)
            .event());

    /** What happened to an object. */
    enum Change {
        ADDED,
        MODIFIED,
        DELETED
    }

    private final String kind;
    private final @Nullable Expression when;

    ChangeReader(KubernetesCollector settings) {
        kind = settings.watch().kind();
        when = settings.when() == null ? null : compile(settings.when());
    }

    static Expression compile(String source) {
        Checks.require(!source.strip().startsWith("${"), "this is CEL, not a template; remove the ${ and }");
        Expression when = Expression.compile(source, List.of("object", "old"));
        for (String name : when.names()) {
            Checks.require(
                    name.equals("event_type"), "\"" + name + "\" does not exist here; use object, old or event_type");
        }
        when.kind()
                .ifPresent(kind ->
                        Checks.require(kind.equals("a boolean"), "it gives " + kind + ", and a boolean is needed"));
        return when;
    }

    String type(Change change) {
        return (kind + "." + change).toLowerCase(Locale.ROOT);
    }

    Optional<Message> read(Change change, WatchedObject object, @Nullable WatchedObject old) {
        // A list does not show the version at which an object went, so a deletion is named after the one before.
        String version =
                change == Change.DELETED ? (old == null ? object : old).version() + "-deleted" : object.version();
        String hops = object.annotation(Annotations.HOPS);
        Message message = Message.of(Body.json(object.fields()))
                .withId(object.uid() + "-" + version)
                .withType(type(change))
                .withKey(object.name())
                .withHeaders(
                        hops.isEmpty()
                                ? Map.of(Remembered.HEADER, object.key())
                                : Map.of(Remembered.HEADER, object.key(), Event.HOPS_HEADER, hops))
                .withHidden(object.annotation(Annotations.REDACTED).equals("true"))
                .withMadeFrom(object.madeFrom());
        Scope scope = EMPTY.with("event_type", type(change))
                .with("object", object.fields())
                .with("old", old == null ? Map.of() : old.fields());
        try {
            return when == null || when.test(scope) ? Optional.of(message) : Optional.empty();
        } catch (TemplateException e) {
            return Optional.of(message.withProblem("when: " + withoutValues(e)));
        }
    }

    /** CEL quotes what it saw, and a value of {@code old} is not this event's to hide or erase. */
    private static String withoutValues(TemplateException failure) {
        Matcher missing = MISSING_FIELD.matcher(failure.problem());
        return failure.expression()
                + (missing.matches() && failure.expression().contains(missing.group(1))
                        ? ": " + failure.problem() + "; read one that may be absent with .? and orValue()"
                        : " fails on this change; check the types of the fields that it reads");
    }
}
