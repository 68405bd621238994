package io.hermes.rules.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.JsonTemplate;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One compiled action of a route. Whatever takes a scope may throw a {@link TemplateException}. */
public final class Action {
    private final io.hermes.crds.route.Action spec;
    private final @Nullable Expression when;
    private final @Nullable JsonTemplate json;
    private final @Nullable Template text;
    private final @Nullable Template notBefore;
    private final Map<String, Template> params;
    private final Map<String, Template> fallbackParams;

    Action(io.hermes.crds.route.Action spec) {
        this.spec = spec;
        this.when = spec.when() == null ? null : Expression.compile(spec.when());
        var body = spec.body();
        // Jackson reads an explicit null as a node, and a null field is an absent one in Kubernetes.
        this.json =
                body == null || body.json() == null || body.json().isNull() ? null : JsonTemplate.compile(body.json());
        this.text = body == null || body.text() == null ? null : Template.compile(body.text());
        this.notBefore = spec.notBefore() == null ? null : Template.compile(spec.notBefore());
        this.params = compile(spec.params());
        this.fallbackParams =
                spec.fallback() == null ? Map.of() : compile(spec.fallback().params());
    }

    public String name() {
        return spec.name();
    }

    public io.hermes.crds.route.Action spec() {
        return spec;
    }

    /** Whether {@code when} holds. */
    public boolean applies(Scope scope) {
        return when == null || when.test(scope);
    }

    /** Whether {@code when} reads the other events of a group. */
    public boolean whenReadsEvents() {
        return when != null && when.names().contains("events");
    }

    /** The time that {@code notBefore} gives, if it gives one. */
    public Optional<Instant> notBefore(Scope scope) {
        return notBefore == null ? Optional.empty() : NotBefore.of(notBefore, scope);
    }

    /** What to send: the event's own body, unless a template replaces it. */
    public Body body(Scope scope) {
        if (json != null) {
            return Body.json(json.render(scope));
        }
        return text != null ? Body.text(text.render(scope)) : scope.event().body();
    }

    /** The template {@code body.text}, for executors that encode values for their own markup. */
    public Optional<Template> text() {
        return Optional.ofNullable(text);
    }

    /** The template {@code body.json} as it is written, for executors that must know which values come from an event. */
    public Optional<JsonNode> json() {
        return Optional.ofNullable(
                json == null || spec.body() == null ? null : spec.body().json());
    }

    /** The params for the action's executor or for its fallback, sorted by name. */
    public Map<String, Template> params(boolean fallback) {
        return fallback ? fallbackParams : params;
    }

    private static Map<String, Template> compile(Map<String, String> params) {
        return params.isEmpty()
                ? Map.of()
                : Collections.unmodifiableMap(new TreeMap<>(Maps.transformValues(params, Template::compile)));
    }
}
