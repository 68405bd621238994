package io.hermes.rules.kind;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.template.HttpTemplate;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The checks that the kinds of broker share. Each throws as in {@link Checks}. */
public final class BrokerChecks {
    private static final Pattern OWN_HEADER =
            Pattern.compile("(?i)Idempotency-Key|Hermes-(Event-Id|Event-Type|Attempt|Hops)");

    private BrokerChecks() {}

    /** Checks each name in the settings' {@code headers}. */
    public static void headers(Checks settings, Consumer<String> checkName) {
        settings.nodes(
                "headers",
                (field, headers) -> headers.forEachEntry(
                        (name, value) -> settings.attempt(field + "." + name, () -> checkName.accept(name))));
    }

    /** Checks the name of the header that a param sets, if it sets one. */
    public static void headerParam(String param, Consumer<String> checkName) {
        if (param.startsWith(HttpTemplate.HEADERS)) {
            checkName.accept(param.substring(HttpTemplate.HEADERS.length()));
        }
    }

    public static void headerName(String name) {
        Checks.require(
                !OWN_HEADER.matcher(name).matches(), "Hermes sets the header " + name + " itself; choose another name");
    }

    public static void server(String address) {
        Checks.require(
                address.matches("[^\\s,;/@]+:[0-9]{1,5}"),
                "\"" + address + "\" is not a server; write host:port, and one server for each item of the list");
    }

    /** Checks what a topic's template fixes. The check gets a topic that it could give, and the text that it starts with. */
    public static void written(String template, BiConsumer<String, String> check) {
        try {
            List<String> literals = Template.compile(template).literals();
            check.accept(String.join("x", literals), literals.get(0));
        } catch (TemplateException e) {
            // The check of all templates reports it.
        }
    }

    public static void topicIsNamed(JsonNode settings, JsonNode params) {
        Checks.require(settings.has("topic") || params.has("topic"), "the executor names no topic; set params.topic");
    }
}
