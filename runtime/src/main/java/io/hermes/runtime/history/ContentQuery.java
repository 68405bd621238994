package io.hermes.runtime.history;

import io.hermes.rules.event.BodyText;
import io.hermes.rules.event.Event;
import io.hermes.runtime.history.Filter.Field;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a filter that only an event's content answers. It must be given events as a Viewer sees them. */
final class ContentQuery {
    private final @Nullable Phrase contains;
    private final @Nullable FieldValue field;
    private final @Nullable Phrase value;
    private final @Nullable String name;
    private final @Nullable UUID ref;
    private final @Nullable Phrase nameAsText;
    private final boolean looksInRepeats;

    private ContentQuery(Map<Field, String> values) {
        String path = values.get(Field.FIELD);
        String typed = values.get(Field.VALUE);
        if ((path == null) != (typed == null)) {
            throw new BadQuery((path == null ? "value needs a field" : "field needs a value")
                    + "; give both, as in the field $.payload.order and the value 4711");
        }
        field = path == null || typed == null ? null : new FieldValue(path, typed);
        value = phrase(typed);
        contains = phrase(values.get(Field.CONTAINS));
        name = values.get(Field.FIND);
        ref = name == null ? null : Names.asUuid(name).orElse(null);
        nameAsText = phrase(name);
        looksInRepeats = name != null || values.containsKey(Field.REPEATED);
    }

    static Optional<ContentQuery> of(Map<Field, String> values) {
        return Stream.of(Field.FIND, Field.CONTAINS, Field.FIELD, Field.VALUE).anyMatch(values::containsKey)
                ? Optional.of(new ContentQuery(values))
                : Optional.empty();
    }

    private static @Nullable Phrase phrase(@Nullable String typed) {
        return typed == null ? null : new Phrase(typed);
    }

    /** Whether an event also matches by one of its kept repeats. */
    boolean looksInRepeats() {
        return looksInRepeats;
    }

    /** Whether an event's id, key and body are all that it reads. */
    boolean readsOnlyBody() {
        return field == null || field.isInBody();
    }

    boolean matches(UUID eventRef, Event shown) {
        if (field != null && !field.isIn(shown)) {
            return false;
        }
        boolean named =
                eventRef.equals(ref) || shown.id().equals(name) || shown.key().equals(name);
        if (contains == null && (nameAsText == null || named)) {
            return true;
        }
        BodyText text = BodyText.of(shown.body());
        return (contains == null || contains.indexIn(text) >= 0)
                && (nameAsText == null || named || nameAsText.indexIn(text) >= 0);
    }

    /** Where in a body to look for what was asked, or 0. */
    int indexIn(BodyText text) {
        return Stream.of(contains, nameAsText, value)
                .filter(Objects::nonNull)
                .mapToInt(phrase -> phrase.indexIn(text))
                .filter(at -> at >= 0)
                .findFirst()
                .orElse(0);
    }
}
