package io.hermes.rules.render;

import io.hermes.crds.executor.Message.Format;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;

/** How an event's values are made harmless in the markup of a chat service or a mail. */
public interface Markup {
    Markup NONE = (value, format) -> value;

    String escape(String value, Format format);

    default String render(Template template, Scope scope, Format format) {
        return template.render(scope, value -> escape(value, format));
    }
}
