package io.hermes.rules.event;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a format in which a name may repeat. A name gives its value, or the list of them if it has several. */
final class NamedValues {
    // Tells a repeated name from one value that is itself a list.
    private static final class Repeated extends ArrayList<@Nullable Object> {
        private static final long serialVersionUID = 1;
    }

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    void add(String name, @Nullable Object value) {
        if (!fields.containsKey(name)) {
            fields.put(name, value);
        } else if (fields.get(name) instanceof Repeated values) {
            values.add(value);
        } else {
            var values = new Repeated();
            values.add(fields.get(name));
            values.add(value);
            fields.put(name, values);
        }
    }

    Map<String, @Nullable Object> asMap() {
        return fields;
    }
}
