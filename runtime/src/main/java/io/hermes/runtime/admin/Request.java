package io.hermes.runtime.admin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.observe.Samples.Ring;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated call to the API.
 *
 * @param path the values of the path's variables
 * @param storedNames gives the resources in a filter the names that the store has
 */
record Request(
        Access access,
        Map<String, String> path,
        Map<String, String> query,
        byte[] body,
        Instant now,
        UnaryOperator<Map<String, String>> storedNames) {
    static final int MAX_LIMIT = 1000;

    // A misspelt "dryRun" must not start a replay, so unknown fields stay errors.
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    User user() {
        return access.user();
    }

    String variable(String name) {
        return Objects.requireNonNull(path.get(name), name);
    }

    Optional<String> parameter(String name) {
        return Optional.ofNullable(query.get(name)).filter(value -> !value.isEmpty());
    }

    Optional<UUID> cursor() {
        return parameter("cursor").map(text -> Names.uuid("cursor", text));
    }

    int limit(int unlessGiven) {
        String text = parameter("limit").orElse(Integer.toString(unlessGiven));
        if (!text.matches("[1-9][0-9]{0,3}") || Integer.parseInt(text) > MAX_LIMIT) {
            throw new Problem(400, "limit is \"" + text + "\"; use a number from 1 to " + MAX_LIMIT);
        }
        return Integer.parseInt(text);
    }

    /** The one of these that is asked for, or else the first. */
    Ring window(List<Ring> offered) {
        String window = parameter("window").orElse(offered.get(0).name());
        return offered.stream()
                .filter(ring -> ring.name().equals(window))
                .findFirst()
                .orElseThrow(() -> new Problem(
                        400,
                        "window is \"" + window + "\"; use one of "
                                + offered.stream().map(Ring::name).toList()));
    }

    /** The query as a filter, but for these parameters. */
    Filter filterWithout(String... others) {
        Map<String, String> fields = new HashMap<>(query);
        List.of(others).forEach(fields::remove);
        return Filter.parse(storedNames.apply(fields), now);
    }

    /** A filter from a body. An empty value, as from an unset shell variable, must not widen what a job changes. */
    Filter exactFilter(@Nullable Map<String, String> fields) {
        if (fields == null) {
            throw new Problem(400, "filter is missing; send for example {\"filter\": {\"status\": \"dead\"}}");
        }
        fields.forEach((name, value) -> {
            if (value == null || value.isEmpty()) {
                throw new Problem(400, "the filter's " + name + " is empty; give it a value or leave it out");
            }
        });
        return Filter.parse(storedNames.apply(fields), now);
    }

    <T> T json(Class<T> type) {
        return json(body, type);
    }

    static <T> T json(byte[] body, Class<T> type) {
        try {
            T value = JSON.readValue(body, type);
            if (value == null) {
                throw new Problem(400, "the body is null; send a JSON object");
            }
            return value;
        } catch (UnrecognizedPropertyException e) {
            throw new Problem(
                    400,
                    "the body has the unknown field \"" + e.getPropertyName() + "\"; use " + e.getKnownPropertyIds());
        } catch (JsonMappingException e) {
            String field = e.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .collect(Collectors.joining("."));
            throw new Problem(
                    400,
                    field.isEmpty()
                            ? "the body must be one JSON object"
                            : field + " has the wrong type; see /api/v1/openapi.yaml");
        } catch (JsonProcessingException e) {
            throw new Problem(400, "the body is not valid JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
