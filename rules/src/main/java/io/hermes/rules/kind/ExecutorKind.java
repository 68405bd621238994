package io.hermes.rules.kind;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Describes a kind of executor. A module names its own in {@code META-INF/services}. */
public interface ExecutorKind<S> extends KindDescriptor<S> {
    /** The params that an action can give. A final * stands for any name. */
    default List<String> params() {
        return List.of();
    }

    /** The settings that are templates, as {@link Fields} patterns. */
    default List<String> templateFields() {
        return List.of();
    }

    /** Refuses one of an action's {@link #params}, by throwing as in {@link Checks}. The value is a template's text. */
    default void checkParam(JsonNode settings, String name, String value) {}

    /** Refuses an action's params as a whole, such as when one that is needed is missing. */
    default void checkParams(JsonNode settings, JsonNode params) {}

    /** Finds the mistakes in an action's body, which may be missing. Patterns start at the action. */
    default void checkBody(JsonNode settings, Checks action) {}

    /**
     * Compiles the templates for {@code explain}, {@code test} and {@code diff}. By default the body is sent as it is.
     *
     * @throws IllegalArgumentException if the executor would not start with these settings
     */
    default ExecutorPreview preview(S settings) {
        return call -> ExecutorPreview.Request.of(Map.of(), call.body());
    }

    /** A kind that gives this is a broker: events with one key reach it in order, even if their route has no {@code ordering}. */
    default Optional<MessageKey> messageKey(S settings) {
        return Optional.empty();
    }

    /** Whether consumers come for the deliveries. Such a kind makes no calls, and so has no factory. */
    default boolean isPulled() {
        return false;
    }
}
