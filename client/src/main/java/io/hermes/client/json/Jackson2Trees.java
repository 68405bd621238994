package io.hermes.client.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.client.support.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/** Jackson 3 takes a tree of Jackson 2 for a bean, and the SDK puts those on every class path. This teaches it them. */
final class Jackson2Trees {
    private Jackson2Trees() {}

    static SimpleModule module() {
        return new SimpleModule("Jackson2Trees")
                .addSerializer(JsonNode.class, new ValueSerializer<JsonNode>() {
                    @Override
                    public void serialize(JsonNode tree, JsonGenerator json, SerializationContext context) {
                        json.writeRawValue(tree.toString());
                    }
                })
                .addDeserializer(JsonNode.class, reader(JsonNode.class))
                .addDeserializer(ObjectNode.class, reader(ObjectNode.class))
                .addDeserializer(ArrayNode.class, reader(ArrayNode.class));
    }

    private static <T extends JsonNode> ValueDeserializer<T> reader(Class<T> type) {
        return new ValueDeserializer<>() {
            @Override
            public T deserialize(JsonParser json, DeserializationContext context) {
                try {
                    return Endpoint.JSON.readValue(context.readTree(json).toString(), type);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }
}
