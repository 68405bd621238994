package io.hermes.rules.webhook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.html.HtmlEscapers;
import com.google.common.net.MediaType;
import com.google.common.xml.XmlEscapers;
import io.hermes.crds.collector.Respond;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Scope;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.template.JsonTemplate;
import io.hermes.rules.template.PercentEncoding;
import io.hermes.rules.template.Template;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A compiled {@code respond}. What a sender wrote goes back as text, never as markup, a header or a template. */
public final class ReplyTemplate {
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9_-]+");
    // These would change how the answer is framed, or act on a proxy or on a host name that collectors share.
    private static final Pattern RESERVED_HEADER = Pattern.compile("(?i)(content|access-control|x-accel|x-envoy)-.*"
            + "|connection|keep-alive|transfer-encoding|upgrade|trailer|location|refresh|set-cookie|alt-svc"
            + "|clear-site-data|strict-transport-security|x-content-type-options|x-sendfile");

    private final int status;
    private final @Nullable String contentType;
    private final Map<String, Template> headers = new HashMap<>();
    private final List<Template> templates = new ArrayList<>();
    private final Function<Scope, String> body;

    private ReplyTemplate(Respond spec) {
        status = requireNonNullElse(spec.status(), 200);
        spec.headers().forEach((name, value) -> headers.put(name, Template.compile(value)));
        templates.addAll(headers.values());
        if (spec.json() != null) {
            JsonTemplate json = JsonTemplate.compile(spec.json(), (path, template) -> {
                templates.add(template);
                return template::value;
            });
            contentType = requireNonNullElse(spec.contentType(), Body.JSON);
            body = scope -> Json.text(json.render(scope));
        } else if (spec.text() != null) {
            Template text = Template.compile(spec.text());
            templates.add(text);
            contentType = requireNonNullElse(spec.contentType(), Body.TEXT);
            UnaryOperator<String> escape = text.isConstant() ? UnaryOperator.identity() : escaping(contentType);
            body = scope -> text.render(scope, escape);
        } else {
            contentType = spec.contentType();
            body = scope -> "";
        }
    }

    /** Compiles a spec that has been admitted. */
    public static ReplyTemplate compile(Respond spec) {
        return new ReplyTemplate(spec);
    }

    /** Whether any of its templates uses this top-level name. */
    public boolean reads(String name) {
        return templates.stream()
                .flatMap(template -> template.expressions().stream())
                .anyMatch(expression -> expression.names().contains(name));
    }

    /**
     * Gives the answer.
     *
     * @throws io.hermes.rules.template.TemplateException if an expression fails
     */
    public Reply render(Scope scope) {
        Map<String, String> rendered = new HashMap<>();
        headers.forEach((name, value) -> rendered.put(name, PercentEncoding.HEADER.encode(value.render(scope))));
        if (contentType != null) {
            rendered.put("Content-Type", contentType);
        }
        return new Reply(status, rendered, body.apply(scope));
    }

    /** Checks a {@code respond}, whose templates may read {@code steps} and {@code events} only if it is said. */
    public static void check(Checks respond, boolean mayReadSteps) {
        respond.texts(ReplyTemplate::mediaType, "contentType")
                .texts(text -> checkNames(Template.compile(text), mayReadSteps), "text", "headers.*")
                .nodes(
                        "json",
                        (field, json) -> JsonTemplate.compile(json, (path, template) -> {
                            checkNames(template, mayReadSteps);
                            return template::value;
                        }))
                .nodes("headers", (field, headers) -> headers.fieldNames().forEachRemaining(ReplyTemplate::checkHeader))
                .whole((field, spec) -> checkBody(spec));
    }

    private static void checkNames(Template template, boolean mayReadSteps) {
        template.expressions()
                .forEach(expression -> Checks.require(
                        mayReadSteps || Scope.EVENT_NAMES.containsAll(expression.names()),
                        expression + ": a handshake is not stored, so it has no steps or events"));
    }

    private static void checkHeader(String name) {
        Checks.require(
                HEADER_NAME.matcher(name).matches(), "\"" + name + "\" is no header name; use letters, digits and -");
        Checks.require(
                !RESERVED_HEADER.matcher(name).matches(),
                "an answer cannot set " + name + "; leave it out, and give a content type as contentType");
    }

    private static void checkBody(JsonNode spec) {
        boolean text = spec.hasNonNull("text");
        boolean json = spec.hasNonNull("json");
        int status = spec.path("status").asInt();
        Checks.require(!(text && json), "set text or json, not both");
        Checks.require(
                !(text || json) || (status != 204 && status != 205),
                "the status " + status + " has no body; remove the body, or use 200");
        String type = spec.path("contentType").textValue();
        if (type != null && json) {
            Checks.require(
                    mediaType(type).subtype().matches("(.*\\+)?json|plain"),
                    "json cannot be sent as " + type + "; remove contentType, or use text");
        } else if (type != null && !Template.compile(spec.path("text").asText()).isConstant()) {
            var unused = escaping(type);
        }
    }

    private static MediaType mediaType(String contentType) {
        MediaType type;
        try {
            type = MediaType.parse(contentType);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("\"" + contentType + "\" is no content type such as text/xml", e);
        }
        Checks.require(PercentEncoding.HEADER.encode(contentType).equals(contentType), "write it on one line");
        Checks.require(
                type.charset().or(StandardCharsets.UTF_8).equals(StandardCharsets.UTF_8),
                "answers are written in UTF-8; remove the charset");
        return type;
    }

    private static UnaryOperator<String> escaping(String contentType) {
        String subtype = mediaType(contentType).subtype();
        return switch (subtype.endsWith("+xml") ? "xml" : subtype) {
            case "plain", "octet-stream" -> UnaryOperator.identity();
            case "xml" -> XmlEscapers.xmlAttributeEscaper()::escape;
            case "html" -> HtmlEscapers.htmlEscaper()::escape;
            case "x-www-form-urlencoded" -> PercentEncoding.URL_VALUE::encode;
            default ->
                throw new IllegalArgumentException("a sender's text cannot be put safely into " + contentType
                        + "; use json for JSON, or text as text/plain, XML, HTML or a form");
        };
    }
}
