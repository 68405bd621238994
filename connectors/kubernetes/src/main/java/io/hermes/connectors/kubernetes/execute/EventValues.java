package io.hermes.connectors.kubernetes.execute;

import io.hermes.rules.event.Json;
import io.hermes.rules.event.Scope;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.Template;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts what an expression gives into an object, so that it reaches the container as it is and can be nothing but a value. */
record EventValues(Dialect dialect) {
    static final String UNSAFE = "UnsafeEventData";

    private static final Pattern WRITTEN_NULL = Pattern.compile("\\$\\{\\s*null\\s*}");

    /**
     * Renders one string of an object. An empty optional leaves it out.
     *
     * @throws RefusedException if the value would be read as something else
     */
    @Nullable
    Object render(Place place, Template template, Scope scope) {
        Object value = template.isConstant() ? null : template.value(scope);
        // An event's null is empty text, but one that is written out lets a Patch remove a label or a key.
        if (value instanceof Optional<?>
                || WRITTEN_NULL.matcher(template.toString()).matches()) {
            return value;
        }
        boolean structure = value instanceof Map<?, ?> || value instanceof List<?>;
        if (structure && !takesOnlyText(place)) {
            return value(place, value);
        }
        return template.isConstant() || value instanceof String || structure || isText(place)
                ? template.render(scope, text -> text(place, text))
                : value;
    }

    private boolean isText(Place place) {
        return dialect == Dialect.OTHER
                ? place.isExpanded() || isMetadata(place) || isConfigData(place)
                : place.isText();
    }

    private static boolean isMetadata(Place place) {
        return place.path().get(0).equals("metadata") && place.isText();
    }

    private static boolean isConfigData(Place place) {
        return place.path().size() == 2 && place.isInTextMap();
    }

    /** A list or an object goes there as JSON. Tekton's params take lists and objects too. */
    private boolean takesOnlyText(Place place) {
        return isText(place) && !(dialect == Dialect.TEKTON && place.endsWith("params", "*", "value"));
    }

    private @Nullable Object value(Place place, @Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            requireOpen(place, place.isTextMap());
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            fields.forEach((key, field) -> {
                String name = String.valueOf(key);
                if (!place.isTextMap() && !place.isInTextMap() && isGuarded(name)) {
                    throw refused(
                            place,
                            "it gives an object with a field that an event must not set; write the object out, and take only its values from the event");
                }
                copy.put(
                        place.isTextMap() ? text(place, name) : name,
                        part(place.child(place.isTextMap() ? "name" : name), field));
            });
            return copy;
        } else if (value instanceof List<?> elements) {
            requireOpen(place, place.isTextList());
            List<@Nullable Object> copy = new ArrayList<>();
            elements.forEach(element -> copy.add(part(place.child("*"), element)));
            return copy;
        }
        return value instanceof String text ? text(place, text) : value;
    }

    private @Nullable Object part(Place place, @Nullable Object value) {
        if (!isText(place) && dialect == Dialect.OTHER) {
            return value(place, value);
        }
        return text(place, value == null ? "" : value instanceof String text ? text : Json.text(value));
    }

    private static boolean isGuarded(String name) {
        return Place.IDENTITY.contains(name) || Place.SECRETS.contains(name) || Place.CONTAINERS.contains(name);
    }

    /** In what runs containers, a structure from an event could name a command, an account or a Secret. */
    private void requireOpen(Place place, boolean holdsOnlyText) {
        boolean open = dialect == Dialect.OTHER
                ? !place.isUnder(Place.CONTAINERS) && !place.isUnder(Set.of("metadata"))
                : dialect == Dialect.TEKTON && place.endsWith("params", "*", "value");
        if (!open && !holdsOnlyText) {
            throw refused(
                    place, "it gives a list or an object; write that out, and take only its values from the event");
        }
    }

    private String text(Place place, String text) {
        if (text.indexOf(0) >= 0 && (place.isExpanded() || dialect.hasParameters())) {
            throw refused(place, "its text holds a NUL, which no process can be given");
        }
        if (dialect.hasParameters()) {
            String reader = dialect == Dialect.ARGO ? "Argo" : "Tekton";
            refuse(place, text, dialect.opening, reader);
            if (!place.isExpanded()) {
                // A parameter may be put anywhere, so nobody can tell whether Kubernetes will see it and undo an
                // escape.
                refuse(place, text, "$(", "Kubernetes");
                refuse(place, text, "$$", "Kubernetes");
            }
        }
        return place.isExpanded() ? text.replace("$", "$$") : text;
    }

    /** Text that ends in half of the mark could be followed by the other half. */
    private static void refuse(Place place, String text, String mark, String reader) {
        if (text.contains(mark) || text.endsWith(mark.substring(0, 1))) {
            throw refused(
                    place,
                    "its text holds %s or ends in %s, which %s would expand. Pass it encoded, as in ${base64.encode(bytes(payload.text))}"
                            .formatted(mark, mark.charAt(0), reader));
        }
    }

    private static RefusedException refused(Place place, String why) {
        return new RefusedException(UNSAFE, "the template at " + place + " is refused: " + why);
    }
}
