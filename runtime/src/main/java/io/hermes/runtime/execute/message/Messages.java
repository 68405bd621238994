package io.hermes.runtime.execute.message;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.crds.executor.Message;
import io.hermes.crds.executor.Message.Format;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Destinations;
import io.hermes.runtime.execute.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A chat or mail executor's named templates, and the messages and digests that they make of calls. */
public final class Messages {
    private static final Template EVENT_TYPE = Template.compile("${event_type}");
    private static final Template WHOLE_EVENT = Template.compile("${event_type} ${event_id}\n${payload}");

    /** How values are made harmless in a service's markup. */
    public interface Markup {
        String escape(String value, Format format);

        default String render(Template template, Scope scope, Format format) {
            return template.render(scope, value -> escape(value, format));
        }
    }

    /** Sends one message, which stands for these calls. */
    public interface Sender<A> {
        CompletableFuture<Outcome> send(A audience, Notice notice, List<Call> calls);
    }

    /** With no text, the action's JSON body is shown. */
    private record Layout(
            @Nullable Template title, @Nullable Template text, Format format) {
        boolean isDigest() {
            return text != null && seesEvents(text);
        }
    }

    private record Place<A>(A audience, Layout layout) {}

    private final Map<String, Layout> named;
    private final String titleParam;
    private final Markup markup;
    private final Markup titleMarkup;

    public Messages(Map<String, Message> templates, String titleParam, Markup markup, Markup titleMarkup) {
        this.named = Map.copyOf(Maps.transformValues(
                templates,
                message -> new Layout(
                        message.title() == null ? null : Template.compile(message.title()),
                        Template.compile(message.text()),
                        message.format())));
        this.titleParam = titleParam;
        this.markup = markup;
        this.titleMarkup = titleMarkup;
    }

    /** Sends one message for all the calls that share an audience and a template. */
    public <A> CompletableFuture<List<Outcome>> send(List<Call> calls, Function<Call, A> audience, Sender<A> sender) {
        Map<Place<A>, List<String>> texts = new HashMap<>();
        return Destinations.run(
                calls,
                call -> {
                    // Each call is first rendered alone, so that an event that breaks a template spoils no digest.
                    Layout layout = layout(call);
                    var unused = title(layout, List.of(call));
                    String text = text(layout, List.of(call));
                    var place = new Place<>(audience.apply(call), layout);
                    texts.computeIfAbsent(place, first -> new ArrayList<>()).add(text);
                    return place;
                },
                (place, group) -> {
                    Layout layout = place.layout();
                    List<String> parts =
                            layout.isDigest() ? List.of(text(layout, group)) : texts.getOrDefault(place, List.of());
                    return sender.send(
                            place.audience(),
                            new Notice(title(layout, group), parts, layout.format(), group.size()),
                            group);
                });
    }

    private Layout layout(Call call) {
        Layout layout = chosen(call);
        Template title = call.params().get(titleParam);
        return title == null ? layout : new Layout(title, layout.text(), layout.format());
    }

    private Layout chosen(Call call) {
        String name = call.param("template").orElse(null);
        if (name != null) {
            Layout layout = named.get(name);
            if (layout == null) {
                throw new TemplateException(
                        String.valueOf(call.params().get("template")),
                        "gave \"" + name + "\", and the executor's templates are " + named.keySet());
            }
            return layout;
        }
        if (call.text().isPresent() || !call.body().equals(call.event().body())) {
            return new Layout(null, call.text().orElse(null), Format.Text);
        }
        return named.getOrDefault("default", new Layout(null, WHOLE_EVENT, Format.Text));
    }

    private String text(Layout layout, List<Call> calls) {
        return layout.text() == null
                ? markup.escape(calls.get(0).body().asText(), layout.format())
                : markup.render(layout.text(), scope(calls), layout.format());
    }

    private Notice.Title title(Layout layout, List<Call> calls) {
        Template template = layout.title() == null ? EVENT_TYPE : layout.title();
        String title = titleMarkup.render(template, scope(calls), layout.format());
        boolean speaksForAll = calls.size() == 1 || template.isConstant() || seesEvents(template);
        return new Notice.Title(
                speaksForAll ? title : title + " (and " + (calls.size() - 1) + " more)", layout.title() != null);
    }

    private static Scope scope(List<Call> calls) {
        return calls.size() == 1 ? calls.get(0).scope() : Scope.ofBatch(Lists.transform(calls, Call::scope));
    }

    private static boolean seesEvents(Template template) {
        return template.expressions().stream()
                .anyMatch(expression -> expression.names().contains("events"));
    }
}
