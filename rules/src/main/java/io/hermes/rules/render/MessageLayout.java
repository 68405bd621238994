package io.hermes.rules.render;

import io.hermes.crds.executor.Message.Format;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The templates of one chat message or mail. They are rendered for one event, or for the events of a batch.
 *
 * @param title without one, the event's type serves
 * @param text without one, the action's JSON body is shown
 */
public record MessageLayout(
        @Nullable Template title, @Nullable Template text, Format format) {
    private static final Template EVENT_TYPE = Template.compile("${event_type}");

    /** Whether the text speaks for all the events of a batch. */
    public boolean isDigest() {
        return text != null && seesEvents(text);
    }

    /** The text before, between and after the expressions of both templates. */
    public List<String> literals() {
        return Stream.of(title, text)
                .filter(Objects::nonNull)
                .flatMap(template -> template.literals().stream())
                .toList();
    }

    public String renderText(List<Scope> scopes, Body body, Markup markup) {
        return text == null ? markup.escape(body.asText(), format) : markup.render(text, together(scopes), format);
    }

    public String renderTitle(List<Scope> scopes, Markup markup) {
        Template template = title == null ? EVENT_TYPE : title;
        String rendered = markup.render(template, together(scopes), format);
        boolean speaksForAll = scopes.size() == 1 || template.isConstant() || seesEvents(template);
        return speaksForAll ? rendered : rendered + " (and " + (scopes.size() - 1) + " more)";
    }

    private static Scope together(List<Scope> scopes) {
        return scopes.size() == 1 ? scopes.get(0) : Scope.ofBatch(scopes);
    }

    private static boolean seesEvents(Template template) {
        return template.expressions().stream()
                .anyMatch(expression -> expression.names().contains("events"));
    }
}
