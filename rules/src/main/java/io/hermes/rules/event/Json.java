package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON as plain values: Map, List, String, Long, {@link Decimal}, Boolean and null. Numbers keep their digits. */
public final class Json {
    static final int MAX_DEPTH = 256;
    static final int MAX_NUMBER_LENGTH = 1000;

    // The part of Jackson's messages that is about Jackson.
    private static final Pattern INTERNALS = Pattern.compile(
            "(?s)( \\((start marker|for \\w+ starting) at |, from `|: enable `| \\(not recognized as).*");

    // Senders choose the field names, so they must not accumulate in a shared table.
    private static final JsonFactory READER = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(MAX_NUMBER_LENGTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final class Writer {
        static final ObjectMapper MAPPER = JsonMapper.builder()
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .build()
                .registerModule(new SimpleModule()
                        .addSerializer(Instant.class, ToStringSerializer.instance)
                        .addSerializer(Duration.class, ToStringSerializer.instance));
    }

    private Json() {}

    /**
     * Reads one JSON value, which must not be changed.
     *
     * @throws IllegalArgumentException with the place and the cause, if the bytes are anything else
     */
    public static @Nullable Object read(byte[] bytes) {
        int[] tape = JsonScanner.scan(bytes);
        return tape != null ? new LazyJson(bytes, tape).value(0) : readEagerly(bytes, 0, bytes.length);
    }

    /** Reads with Jackson, which also takes UTF-16 and byte-order marks, and says what is wrong. */
    static @Nullable Object readEagerly(byte[] bytes, int offset, int length) {
        try (JsonParser parser = READER.createParser(bytes, offset, length)) {
            if (parser.nextToken() == null) {
                throw new IllegalArgumentException("it is empty");
            }
            Object value = value(parser);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("more follows the first value" + at(parser.currentTokenLocation()));
            }
            return value;
        } catch (JsonProcessingException e) {
            String cause = INTERNALS.matcher(e.getOriginalMessage()).replaceFirst("");
            throw new IllegalArgumentException(cause + at(e.getLocation()), e);
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Writes plain values, records and beans as compact UTF-8. Instants and durations become ISO 8601 text. */
    public static byte[] write(@Nullable Object value) {
        try {
            return Writer.MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same as {@link #write}, as a string. */
    public static String text(@Nullable Object value) {
        return new String(write(value), UTF_8);
    }

    /** Indented JSON, for people. */
    public static String pretty(@Nullable Object value) {
        try {
            return Writer.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    fields.put(name, value(parser));
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(value(parser));
                }
                yield elements;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getText());
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> null;
        };
    }

    static Number number(String text) {
        Long whole = text.equals("-0") ? null : Longs.tryParse(text);
        return whole != null ? whole : new Decimal(text);
    }

    static String at(@Nullable JsonLocation location) {
        return location == null || location.getLineNr() < 1
                ? ""
                : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }
}
