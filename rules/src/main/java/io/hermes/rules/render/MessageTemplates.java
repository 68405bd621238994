package io.hermes.rules.render;

import com.google.common.collect.Maps;
import io.hermes.crds.executor.ChatExecutor;
import io.hermes.crds.executor.Message;
import io.hermes.crds.executor.Message.Format;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** A chat or mail executor's named templates, and which of them an action gets. */
public final class MessageTemplates {
    private static final MessageLayout WHOLE_EVENT =
            new MessageLayout(null, Template.compile("${event_type} ${event_id}\n${payload}"), Format.Text);

    private final Map<String, MessageLayout> named;
    private final String titleParam;

    public MessageTemplates(Map<String, Message> templates, String titleParam) {
        this.named = Map.copyOf(Maps.transformValues(
                templates,
                message -> new MessageLayout(
                        message.title() == null ? null : Template.compile(message.title()),
                        Template.compile(message.text()),
                        message.format())));
        this.titleParam = titleParam;
    }

    public static MessageTemplates of(ChatExecutor spec) {
        return new MessageTemplates(spec.templates(), "title");
    }

    /** The param by which an action gives a title of its own. */
    public String titleParam() {
        return titleParam;
    }

    /**
     * Chooses the template that the action names, or else its own body, or else the default.
     *
     * @param body as the action rendered it
     * @param text the action's {@code body.text}
     * @throws TemplateException if the action names a template that is not there
     */
    public MessageLayout choose(Scope scope, Map<String, Template> params, Body body, Optional<Template> text) {
        Template name = params.get("template");
        MessageLayout layout;
        if (name != null) {
            layout = named(name, scope);
        } else if (text.isPresent() || !body.equals(scope.event().body())) {
            layout = new MessageLayout(null, text.orElse(null), Format.Text);
        } else {
            layout = named.getOrDefault("default", WHOLE_EVENT);
        }
        Template title = params.get(titleParam);
        return title == null ? layout : new MessageLayout(title, layout.text(), layout.format());
    }

    private MessageLayout named(Template param, Scope scope) {
        String name = param.render(scope);
        MessageLayout layout = named.get(name);
        if (layout == null) {
            throw new TemplateException(
                    param.toString(),
                    "gave \"" + name + "\", and the executor's templates are " + new TreeSet<>(named.keySet()));
        }
        return layout;
    }
}
