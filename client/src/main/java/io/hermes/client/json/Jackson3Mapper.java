package io.hermes.client.json;

import io.hermes.client.PayloadMapper;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;

/** Payloads through a mapper of Jackson 3, which the application brings. */
public final class Jackson3Mapper implements PayloadMapper {
    private final Map<Type, ObjectReader> readers = new ConcurrentHashMap<>();
    private final ObjectMapper mapper;

    public Jackson3Mapper(ObjectMapper mapper) {
        this.mapper = mapper.rebuild().addModule(Jackson2Trees.module()).build();
    }

    @Override
    public byte[] write(Object payload) throws IOException {
        try {
            return mapper.writeValueAsBytes(payload);
        } catch (JacksonException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public @Nullable Object read(byte[] json, Type type) throws IOException {
        try {
            return readers.computeIfAbsent(type, this::reader).readValue(json);
        } catch (JacksonException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }

    private ObjectReader reader(Type type) {
        return mapper.readerFor(mapper.constructType(type)).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }
}
