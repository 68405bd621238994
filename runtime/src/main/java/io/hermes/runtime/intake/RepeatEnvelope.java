package io.hermes.runtime.intake;

import com.google.common.base.Splitter;
import io.hermes.rules.event.Body;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts a split's repeat back into its envelope, which was kept with its lists emptied. */
final class RepeatEnvelope {
    private static final Pattern PLAIN_PATH = Pattern.compile("payload\\.[\\w.]+");

    private RepeatEnvelope() {}

    /** Only a split that names a list says where the element stood. With any other, the outline stays as it is. */
    static Body with(Body outline, Body element, String split) {
        if (!PLAIN_PATH.matcher(split.strip()).matches()) {
            return outline;
        }
        List<String> path = Splitter.on('.').splitToList(split.strip());
        return Body.json(with(outline.payload(), path.subList(1, path.size()), element));
    }

    private static @Nullable Object with(@Nullable Object value, List<String> path, Body element) {
        if (path.isEmpty()) {
            return value instanceof List ? Collections.singletonList(element.payload()) : value;
        }
        if (value instanceof Map<?, ?> fields && fields.containsKey(path.get(0))) {
            Map<Object, @Nullable Object> filled = new LinkedHashMap<>(fields);
            filled.put(path.get(0), with(fields.get(path.get(0)), path.subList(1, path.size()), element));
            return filled;
        }
        return value;
    }
}
