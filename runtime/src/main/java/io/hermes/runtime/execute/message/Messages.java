package io.hermes.runtime.execute.message;

import com.google.common.collect.Lists;
import io.hermes.rules.render.Markup;
import io.hermes.rules.render.MessageLayout;
import io.hermes.rules.render.MessageTemplates;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Destinations;
import io.hermes.runtime.execute.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Makes the messages and digests of a chat or mail executor from its calls. */
public final class Messages {
    /** Sends one message, which stands for these calls. */
    public interface Sender<A> {
        CompletableFuture<Outcome> send(A audience, Notice notice, List<Call> calls);
    }

    private record Place<A>(A audience, MessageLayout layout) {}

    private final MessageTemplates templates;
    private final Markup markup;
    private final Markup titleMarkup;

    public Messages(MessageTemplates templates, Markup markup, Markup titleMarkup) {
        this.templates = templates;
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
                    MessageLayout layout = templates.choose(call.scope(), call.params(), call.body(), call.text());
                    var unused = title(layout, List.of(call));
                    String text = text(layout, List.of(call));
                    var place = new Place<>(audience.apply(call), layout);
                    texts.computeIfAbsent(place, first -> new ArrayList<>()).add(text);
                    return place;
                },
                (place, group) -> {
                    MessageLayout layout = place.layout();
                    List<String> parts =
                            layout.isDigest() ? List.of(text(layout, group)) : texts.getOrDefault(place, List.of());
                    return sender.send(
                            place.audience(),
                            new Notice(title(layout, group), parts, layout.format(), group.size(), layout.literals()),
                            group);
                });
    }

    private String text(MessageLayout layout, List<Call> calls) {
        return layout.renderText(
                Lists.transform(calls, Call::scope), calls.get(0).body(), markup);
    }

    private Notice.Title title(MessageLayout layout, List<Call> calls) {
        return new Notice.Title(
                layout.renderTitle(Lists.transform(calls, Call::scope), titleMarkup), layout.title() != null);
    }
}
