package io.hermes.rules.render;

import static java.util.Objects.requireNonNullElse;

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

    private final Template tag;
    private final @Nullable Template key;
    private final Map<String, Template> headers = new HashMap<>();

    /** A null topic must come from the action. Without a key, a message has its event's. */
    public BrokerTemplates(
            @Nullable String topic, @Nullable String tag, @Nullable String key, Map<String, String> headers) {
        this.topic = Template.compile(requireNonNullElse(topic, ""));
        this.tag = Template.compile(requireNonNullElse(tag, ""));
        this.key = key == null ? null : Template.compile(key);
        headers.forEach((name, value) -> this.headers.put(name, Template.compile(value)));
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
        return new Address(
                topic(params.getOrDefault("topic", topic), scope),
                params.getOrDefault("tag", tag).render(scope),
                key(scope, params),
                rendered);
    }

    /** Renders the key alone. */
    public String key(Scope scope, Map<String, Template> params) {
        Template chosen = params.containsKey("key") ? params.get("key") : key;
        return chosen == null ? scope.event().key() : chosen.render(scope);
    }

    private static String topic(Template template, Scope scope) {
        String name = template.render(scope);
        if (name.isEmpty()) {
            throw new RefusedException(REFUSED, "the message's topic is empty; set one, or params.topic");
        }
        return name;
    }
}
