package io.hermes.rules.render;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.executor.KafkaExecutor;
import io.hermes.crds.executor.RedisExecutor;
import io.hermes.crds.executor.RocketMqExecutor;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.HttpTemplate;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The topic, tag, key and headers of a broker executor. An action's params override them. */
public final class BrokerTemplates {
    /** The reason where a broker cannot take a message. */
    public static final String REFUSED = "MessageRefused";

    /** Where a message goes. The tag and the key are empty where there is none, and the headers may be added to. */
    public record Address(String topic, String tag, String key, Map<String, String> headers) {}

    private final Template topic;
    private final @Nullable KafkaExecutor kafka;
    private final Template tag;
    private final @Nullable Template key;
    private final Map<String, Template> headers = new HashMap<>();

    private BrokerTemplates(
            @Nullable String topic,
            @Nullable String tag,
            @Nullable String key,
            Map<String, String> headers,
            @Nullable KafkaExecutor kafka) {
        this.kafka = kafka;
        this.topic = Template.compile(requireNonNullElse(topic, ""));
        this.tag = Template.compile(requireNonNullElse(tag, ""));
        this.key = key == null ? null : Template.compile(key);
        headers.forEach((name, value) -> this.headers.put(name, Template.compile(value)));
    }

    public static BrokerTemplates of(KafkaExecutor spec) {
        return new BrokerTemplates(spec.topic(), null, spec.key(), spec.headers(), spec);
    }

    public static BrokerTemplates of(RocketMqExecutor spec) {
        return new BrokerTemplates(spec.topic(), spec.tag(), spec.key(), spec.headers(), null);
    }

    public static BrokerTemplates of(RedisExecutor spec) {
        // A list holds bodies alone, so it does not get the event's key.
        return spec.list() != null
                ? new BrokerTemplates(spec.list(), null, "", spec.headers(), null)
                : new BrokerTemplates(spec.stream(), null, null, spec.headers(), null);
    }

    /**
     * Renders the address of one action. A header that comes out empty is left out.
     *
     * @param contentType the header {@code content-type}, unless a template gives that
     * @throws TemplateException if a template fails
     * @throws RefusedException if the topic is empty
     */
    public Address render(Scope scope, Map<String, Template> params, @Nullable String contentType) {
        Map<String, String> rendered = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (contentType != null) {
            rendered.put("content-type", contentType);
        }
        headers.forEach((name, value) -> {
            if (!params.containsKey(HttpTemplate.HEADERS + name)) {
                rendered.put(name, value.render(scope));
            }
        });
        params.forEach((name, value) -> {
            if (name.startsWith(HttpTemplate.HEADERS)) {
                rendered.put(name.substring(HttpTemplate.HEADERS.length()), value.render(scope));
            }
        });
        rendered.values().removeIf(String::isEmpty);
        Template chosenKey = params.containsKey("key") ? params.get("key") : key;
        return new Address(
                topic(params.getOrDefault("topic", topic), scope),
                params.getOrDefault("tag", tag).render(scope),
                chosenKey == null ? scope.event().key() : chosenKey.render(scope),
                rendered);
    }

    /** For a preview: where the message that is sent differs from the text of its address and body. */
    public Map<String, String> describe(Address address, Event event, Body body) {
        return kafka == null ? Map.of() : KafkaOriginal.of(event).describe(address, body, kafka.cloudEvents());
    }

    private static String topic(Template template, Scope scope) {
        String name = template.render(scope);
        if (name.isEmpty()) {
            throw new RefusedException(REFUSED, "the message's topic is empty; set one, or params.topic");
        }
        return name;
    }
}
