package io.hermes.rules.render;

import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an emit action stores: its body as one message, or each element of a list as one. */
public final class EmittedMessages {
    /** The reason where one of the messages does not read as an event. */
    public static final String UNDECODABLE = "Undecodable";

    private EmittedMessages() {}

    /**
     * Renders the messages. Their ids come from the idempotency key, so that a retry stores nothing twice.
     *
     * @throws TemplateException if a param fails
     * @throws RefusedException if the event has made too many hops, or the list is too long
     */
    public static List<Message> render(Scope scope, Map<String, Template> params, Body body, String idempotencyKey) {
        if (scope.event().hops() >= Event.MAX_HOPS) {
            throw new RefusedException(
                    "TooManyHops",
                    "the event is " + Event.MAX_HOPS + " hops from its origin; look for a loop of routes");
        }
        if (!(body.payload() instanceof List<?> elements)) {
            return List.of(message(scope, params, body, idempotencyKey));
        }
        if (elements.size() > EventReader.MAX_SPLIT) {
            throw new RefusedException(
                    "TooManyEvents",
                    "the list has " + elements.size() + " elements, and may have " + EventReader.MAX_SPLIT);
        }
        List<Message> messages = new ArrayList<>();
        for (Object element : elements) {
            messages.add(message(scope, params, Body.json(element), idempotencyKey + "#" + messages.size()));
        }
        return messages;
    }

    private static Message message(Scope scope, Map<String, Template> params, Body body, String id) {
        String key = param(scope, params, "key");
        return Message.of(body)
                .withId(id)
                .withType(param(scope, params, "type"))
                .withSource(param(scope, params, "source"))
                .withKey(key == null ? scope.event().key() : key);
    }

    private static @Nullable String param(Scope scope, Map<String, Template> params, String name) {
        Template template = params.get(name);
        return template == null ? null : template.render(scope);
    }
}
