package io.hermes.runtime.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Lists;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.explain.Explanation.RouteReport;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.webhook.Credentials;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.config.Scrubber;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides the credentials that someone wrote into a spec instead of a Secret: a Secret's own value, and the literal value
 * of a header, param, setting or query parameter that is named like a credential.
 */
final class WrittenCredentials {
    private static final String HIDDEN = "[secret]";
    private static final Pattern QUERY_PARAMETER = Pattern.compile("(?<=[?&])([\\w.-]+)=([^&#\\s\"']+)");
    private static final Pattern PASSWORD_IN_URL = Pattern.compile("(://[^/\\s:@]*:)([^/\\s]+)(?=@)");
    // A chat service's URL holds its token as a long run of letters and digits.
    private static final Pattern TOKEN_IN_PATH = Pattern.compile("(?<=[^/]/)(?=[\\w-]*\\d)[\\w-]{20,}(?=[/?#]|$)");

    private final Scrubber secrets;
    private final Set<String> found = new HashSet<>();

    private WrittenCredentials(Scrubber secrets) {
        this.secrets = secrets;
    }

    /** A spec as people may see it. */
    static JsonNode hiddenIn(Object spec, Scrubber secrets) {
        return new WrittenCredentials(secrets).hide("", Specs.tree(spec));
    }

    /** An explanation as people may see it. Other secrets are not looked for, or a sample could test guesses at them. */
    static Explanation hiddenIn(Explanation explanation, Configuration configuration) {
        return explanation.withRoutes(explanation.routes().stream()
                .map(route -> route.actions().isEmpty() ? route : hiddenIn(route, configuration))
                .toList());
    }

    private static RouteReport hiddenIn(RouteReport report, Configuration configuration) {
        Rules rules = configuration.rules();
        var written = new WrittenCredentials(configuration.scrubberOf(report.name()));
        rules.route(report.name()).ifPresent(route -> {
            written.search(route.spec());
            route.executors().forEach(name -> rules.executor(name).ifPresent(written::search));
        });
        var scrubber = new Scrubber(written.found);
        return report.withActions(
                List.copyOf(Lists.transform(report.actions(), action -> action.scrubbed(scrubber::scrub))));
    }

    private void search(Object spec) {
        JsonNode unused = hide("", Specs.tree(spec));
    }

    private JsonNode hide(String name, JsonNode node) {
        if (node.isObject()) {
            ObjectNode shown = JsonNodeFactory.instance.objectNode();
            // A header is written as a name and a value.
            node.forEachEntry((field, value) -> shown.set(
                    field, hide(field.equals("value") ? node.path("name").asText() : field, value)));
            return shown;
        } else if (node.isArray()) {
            ArrayNode shown = JsonNodeFactory.instance.arrayNode();
            node.forEach(element -> shown.add(hide(name, element)));
            return shown;
        }
        return node.isTextual() ? TextNode.valueOf(hide(name, node.asText())) : node;
    }

    private String hide(String name, String text) {
        secrets.values().stream().map(String::strip).filter(text::contains).forEach(found::add);
        if (isCredentialName(name) && isLiteral(text)) {
            return hidden(text);
        }
        String shown = QUERY_PARAMETER
                .matcher(secrets.scrub(text))
                .replaceAll(pair -> Matcher.quoteReplacement(
                        (isCredentialName(pair.group(1)) || pair.group(1).equals("key")) && isLiteral(pair.group(2))
                                ? pair.group(1) + "=" + hidden(pair.group(2))
                                : pair.group()));
        if (name.equals("url")) {
            shown = TOKEN_IN_PATH.matcher(shown).replaceAll(token -> hidden(token.group()));
        }
        return PASSWORD_IN_URL
                .matcher(shown)
                .replaceAll(login -> Matcher.quoteReplacement(login.group(1) + hidden(login.group(2))));
    }

    private String hidden(String credential) {
        found.add(credential);
        return HIDDEN;
    }

    /** A field such as {@code tokenUrl} says where a credential is, and holds none. */
    private static boolean isCredentialName(String name) {
        return Credentials.isCredentialName(name.toLowerCase(Locale.ROOT)) && !name.equals("tokenUrl");
    }

    private static boolean isLiteral(String text) {
        return !text.isEmpty() && !text.contains("${");
    }
}
