package io.hermes.rules.match;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import com.google.common.primitives.Ints;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** An event while it is being named. Whatever goes wrong, it ends as one that a database can store. */
final class Draft {
    private final Event defaults;
    private final BiPredicate<String, Template> leftOut;
    private @Nullable String problem;

    Draft(Event defaults, @Nullable String problem) {
        this(defaults, problem, (field, template) -> false);
    }

    /** A field whose template is left out keeps its default. */
    Draft(Event defaults, @Nullable String problem, BiPredicate<String, Template> leftOut) {
        this.leftOut = leftOut;
        this.defaults = defaults;
        this.problem = problem;
    }

    String render(String field, @Nullable Template template, String otherwise) {
        if (template == null || leftOut.test(field, template)) {
            return otherwise;
        }
        try {
            String value = template.render(Scope.of(defaults));
            if (!value.isBlank() || field.equals("key") || field.equals("priority")) {
                return value;
            }
            fail("event." + field + ": " + template + " is empty");
        } catch (TemplateException e) {
            fail("event." + field + ": " + e.getMessage());
        }
        return otherwise;
    }

    int priority(String text) {
        Integer priority = text.isBlank() ? Integer.valueOf(0) : Ints.tryParse(text.strip());
        if (priority == null || priority > EventReader.MAX_PRIORITY || priority < -EventReader.MAX_PRIORITY) {
            fail("event.priority: \"" + Ascii.truncate(text, 40, "...")
                    + "\" is not an integer from -1000000 to 1000000");
            return 0;
        }
        return priority;
    }

    Reading unnamed() {
        return finish(defaults.id(), defaults.type(), defaults.source(), defaults.key(), 0);
    }

    Reading finish(String id, String type, String source, String key, int priority) {
        Event event = new Event(
                id.isEmpty() ? Event.newId(defaults.receivedAt()) : storable("id", id),
                storable("type", type),
                defaults.collector(),
                storable("source", source),
                storable("key", key),
                priority,
                defaults.receivedAt(),
                defaults.headers(),
                defaults.query(),
                defaults.body(),
                defaults.envelope(),
                null,
                defaults.hops());
        return new Reading(event, problem == null ? null : cut(problem, 2000));
    }

    private String storable(String field, String value) {
        if (isShortAscii(value)) {
            return value;
        }
        String cut = cut(value, Event.MAX_NAME_BYTES);
        if (!cut.equals(value)) {
            fail("the event's " + field + " is longer than " + Event.MAX_NAME_BYTES
                    + " bytes, or holds NUL or half a surrogate pair");
        }
        return cut;
    }

    private static boolean isShortAscii(String value) {
        if (value.length() > Event.MAX_NAME_BYTES) {
            return false;
        }
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) == 0 || value.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }

    static String cut(String value, int maxBytes) {
        StringBuilder kept = new StringBuilder();
        int bytes = 0;
        for (int at = 0; at < value.length(); at += Character.charCount(value.codePointAt(at))) {
            int c = value.codePointAt(at);
            String one = c == 0 || Character.getType(c) == Character.SURROGATE ? "\uFFFD" : Character.toString(c);
            bytes += Utf8.encodedLength(one);
            if (bytes > maxBytes) {
                break;
            }
            kept.append(one);
        }
        return kept.toString();
    }

    private void fail(String why) {
        if (problem == null) {
            problem = why;
        }
    }
}
