package io.hermes.client;

import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Writes payloads as JSON and reads them back, as the application's own mapper does. */
public interface PayloadMapper {
    /** Gives JSON in UTF-8. */
    byte[] write(Object payload) throws IOException;

    /** Fails unless all of the JSON is one value of the type. */
    @Nullable
    Object read(byte[] json, Type type) throws IOException;
}
