package io.hermes.client.json;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.stream.Stream;

/** Jackson 2 takes a tree of Jackson 3 for a bean, and overlooks its annotations. This makes it fail instead. */
final class Jackson3Guard {
    private Jackson3Guard() {}

    static SimpleModule module() {
        return new SimpleModule("Jackson3Guard")
                .setSerializerModifier(new BeanSerializerModifier() {
                    @Override
                    public JsonSerializer<?> modifySerializer(
                            SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
                        check(bean.getBeanClass());
                        return serializer;
                    }
                })
                .setDeserializerModifier(new BeanDeserializerModifier() {
                    @Override
                    public JsonDeserializer<?> modifyDeserializer(
                            DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
                        check(bean.getBeanClass());
                        return deserializer;
                    }
                });
    }

    static void check(Class<?> bean) {
        for (Class<?> type = bean; type != null; type = type.getSuperclass()) {
            boolean annotated = Stream.of(
                            new AnnotatedElement[] {type}, type.getDeclaredFields(), type.getDeclaredMethods())
                    .flatMap(Arrays::stream)
                    .flatMap(element -> Arrays.stream(element.getAnnotations()))
                    .anyMatch(annotation -> isOfJackson3(annotation.annotationType()));
            if (annotated || isOfJackson3(type)) {
                throw new IllegalArgumentException(bean.getName() + " is made for Jackson 3, but the agent uses"
                        + " Jackson 2. Build it with payloadMapper(new Jackson3Mapper(yourMapper))");
            }
        }
    }

    static boolean isOfJackson3(Class<?> type) {
        return type.getName().startsWith("tools.jackson.");
    }
}
