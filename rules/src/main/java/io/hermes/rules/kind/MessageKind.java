package io.hermes.rules.kind;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Scope;
import io.hermes.rules.render.Markup;
import io.hermes.rules.render.MessageLayout;
import io.hermes.rules.render.MessageTemplates;
import io.hermes.rules.template.Spelling;
import java.util.List;
import java.util.Map;

/** A kind that sends people a message, made from one of its named {@code templates}. */
public interface MessageKind<S> extends ExecutorKind<S> {
    MessageTemplates templates(S settings);

    @Override
    default List<String> templateFields() {
        return List.of("templates.*.title", "templates.*.text");
    }

    @Override
    default void checkParam(JsonNode settings, String name, String value) {
        if (name.equals("template") && !value.contains("${")) {
            List<String> names = Lists.newArrayList(settings.path("templates").fieldNames());
            Checks.require(
                    names.contains(value),
                    "the executor has no template \"" + value + "\"; "
                            + (names.isEmpty() ? "add it under templates" : Spelling.suggest(value, names)));
        }
    }

    @Override
    default ExecutorPreview preview(S settings) {
        MessageTemplates templates = templates(settings);
        return call -> {
            List<Scope> alone = List.of(call.scope());
            MessageLayout layout = templates.choose(call.scope(), call.params(), call.body(), call.text());
            String title = layout.renderTitle(alone, Markup.NONE);
            String text = layout.renderText(alone, call.body(), Markup.NONE);
            Map<String, String> shown = call.rendered("template"::equals);
            if (layout.title() != null) {
                shown.put(templates.titleParam(), title);
            }
            return ExecutorPreview.Request.of(shown, layout.text() == null ? call.body() : Body.text(text));
        };
    }
}
