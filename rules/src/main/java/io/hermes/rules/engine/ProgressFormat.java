package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of {@link Progress}: a JSON object with each finished action's {@code status} and {@code output}. No
 * bytes stand for a chain's start, and null for an action that is alone. Names with a dot are no action's.
 */
final class ProgressFormat {
    private static final String ALONE = ".";
    private static final String CARRIED = ".carried";
    // Shorter than any output, so that a call can tell by the size that an answer has gone.
    private static final String ERASED = "gone";

    // Outputs are cut out unparsed, so that they may nest as deeply inside this object as they may alone.
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /**
     * What the bytes say.
     *
     * @param carrier the action that {@code carried} belongs to
     */
    record Content(Map<String, FinishedStep> steps, boolean continues, String carrier, Carried carried) {}

    private ProgressFormat() {}

    static Content read(byte @Nullable [] stored) {
        if (stored == null || stored.length == 0) {
            return new Content(Map.of(), stored != null, "", Carried.NOTHING);
        }
        Map<String, Map<String, byte[]>> entries = new LinkedHashMap<>();
        try (JsonParser parser = JSON.createParser(stored)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                entries.put(name, members(parser, stored));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        boolean continues = entries.remove(ALONE) == null;
        Map<String, byte[]> carried = requireNonNullElse(entries.remove(CARRIED), Map.of());
        Map<String, FinishedStep> steps = new LinkedHashMap<>();
        entries.forEach((name, step) -> steps.put(
                name,
                new FinishedStep(
                        requireNonNull(text(step, "status")),
                        step.get("output"),
                        texts(step, "credentials"),
                        step.containsKey(ERASED),
                        step.containsKey("response") && Json.read(step.get("response")) instanceof Map<?, ?> response
                                ? Response.of(response)
                                : null)));
        return new Content(
                steps,
                continues,
                requireNonNullElse(text(carried, "action"), ""),
                new Carried(
                        text(carried, "keyRoute"),
                        number(carried, "otherReplay"),
                        requireNonNullElse(number(carried, "nextReplay"), 0),
                        requireNonNullElse(number(carried, "batchLimit"), Carried.ANY),
                        texts(carried, "after")));
    }

    /** The members of the next object, each as its JSON. */
    private static Map<String, byte[]> members(JsonParser parser, byte[] bytes) throws IOException {
        Map<String, byte[]> members = new HashMap<>();
        parser.nextToken();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            int from = (int) parser.currentTokenLocation().getByteOffset();
            parser.skipChildren().finishToken();
            members.put(name, Arrays.copyOfRange(bytes, from, (int)
                    parser.currentLocation().getByteOffset()));
        }
        return members;
    }

    private static @Nullable String text(Map<String, byte[]> members, String name) {
        return members.containsKey(name) ? (String) Json.read(members.get(name)) : null;
    }

    private static List<String> texts(Map<String, byte[]> members, String name) {
        return members.containsKey(name) && Json.read(members.get(name)) instanceof List<?> texts
                ? texts.stream().map(String::valueOf).toList()
                : List.of();
    }

    private static @Nullable Integer number(Map<String, byte[]> members, String name) {
        return members.containsKey(name) && Json.read(members.get(name)) instanceof Long number
                ? number.intValue()
                : null;
    }

    static byte @Nullable [] write(Content content) {
        boolean carries = !content.carried().equals(Carried.NOTHING);
        if (content.steps().isEmpty() && !carries) {
            return content.continues() ? new byte[0] : null;
        }
        var out = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeStartObject();
            for (Map.Entry<String, FinishedStep> step : content.steps().entrySet()) {
                write(json, step.getKey(), step.getValue());
            }
            if (!content.continues()) {
                write(json, ALONE, FinishedStep.SKIPPED);
            }
            if (carries) {
                json.writeObjectFieldStart(CARRIED);
                json.writeStringField("action", content.carrier());
                json.writeStringField("keyRoute", content.carried().keyRoute());
                json.writeObjectField("otherReplay", content.carried().otherReplay());
                json.writeNumberField("nextReplay", content.carried().nextReplay());
                json.writeNumberField("batchLimit", content.carried().batchLimit());
                if (!content.carried().after().isEmpty()) {
                    json.writeFieldName("after");
                    json.writeRawValue(Json.text(content.carried().after()));
                }
                json.writeEndObject();
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    private static void write(JsonGenerator json, String action, FinishedStep step) throws IOException {
        json.writeObjectFieldStart(action);
        json.writeStringField("status", step.status());
        if (step.output() != null) {
            json.writeFieldName("output");
            json.writeRawValue(new String(step.output(), UTF_8));
        }
        if (step.response() != null) {
            json.writeFieldName("response");
            json.writeRawValue(Json.text(step.response().document()));
        }
        if (!step.credentials().isEmpty()) {
            json.writeFieldName("credentials");
            json.writeRawValue(Json.text(step.credentials()));
        }
        if (step.erased()) {
            json.writeNumberField(ERASED, 1);
        }
        json.writeEndObject();
    }
}
