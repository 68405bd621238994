package io.hermes.client.listen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JavaType;
import io.hermes.client.PayloadMapper;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a body into a listener's type: {@code byte[]} and {@code String} as they are, anything else from JSON. */
final class PayloadReader {
    /** A type such as {@code List<Order>}, in the form that every mapper knows. */
    private record Generic(Class<?> raw, List<Type> arguments) implements ParameterizedType {
        @Override
        public Type[] getActualTypeArguments() {
            return arguments.toArray(Type[]::new);
        }

        @Override
        public Type getRawType() {
            return raw;
        }

        @Override
        public @Nullable Type getOwnerType() {
            return raw.getDeclaringClass();
        }
    }

    private final Type type;
    private final String name;
    private final PayloadMapper mapper;

    PayloadReader(JavaType resolved, PayloadMapper mapper) {
        this.type = plain(resolved);
        this.name = resolved.toCanonical();
        this.mapper = mapper;
    }

    private static Type plain(JavaType type) {
        List<JavaType> arguments = type.getBindings().getTypeParameters();
        return arguments.isEmpty() || type.isArrayType()
                ? type.getRawClass()
                : new Generic(
                        type.getRawClass(),
                        arguments.stream().map(PayloadReader::plain).toList());
    }

    Object read(byte[] body) throws IOException {
        try {
            if (type.equals(byte[].class)) {
                return body;
            }
            Object payload = type.equals(String.class)
                    ? UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString()
                    : mapper.read(body, type);
            if (payload == null) {
                throw new IOException("it is null");
            }
            return payload;
        } catch (IOException | RuntimeException e) {
            throw new IOException("The body cannot be read as " + name + ": " + e.getMessage(), e);
        }
    }
}
