package io.hermes.rules.kind;

import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import java.util.Map;

/** Renders the key of the message that an action sends to a broker. It is empty where the message has none. */
@FunctionalInterface
public interface MessageKey {
    /** A template that fails throws. */
    String render(Scope scope, Map<String, Template> params);
}
