package io.hermes.client.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.hermes.client.PayloadMapper;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Payloads through a mapper of Jackson 2. */
public final class Jackson2Mapper implements PayloadMapper {
    private final Map<Type, ObjectReader> readers = new ConcurrentHashMap<>();
    private final ObjectMapper mapper;

    public Jackson2Mapper(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    /** For an application that names no mapper. It knows {@code Optional} if that module is on the class path. */
    public static Jackson2Mapper standard() {
        return new Jackson2Mapper(JsonMapper.builder()
                .addModule(new JavaTimeModule())
                .addModule(Jackson3Guard.module())
                .addModules(ObjectMapper.findModules().stream()
                        .filter(module -> module.getModuleName().equals("Jdk8Module"))
                        .toList())
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .build());
    }

    @Override
    public byte[] write(Object payload) throws IOException {
        // The application's own mapper has no guard, so at least a whole payload of Jackson 3's is refused here.
        if (Jackson3Guard.isOfJackson3(payload.getClass())) {
            Jackson3Guard.check(payload.getClass());
        }
        return mapper.writeValueAsBytes(payload);
    }

    @Override
    public @Nullable Object read(byte[] json, Type type) throws IOException {
        try {
            return readers.computeIfAbsent(type, this::reader).readValue(json);
        } catch (JsonProcessingException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }

    private ObjectReader reader(Type type) {
        return mapper.readerFor(mapper.constructType(type)).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }
}
