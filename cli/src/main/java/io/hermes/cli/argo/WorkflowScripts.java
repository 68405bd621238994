package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Argo Workflows pastes {@code {{inputs.parameters.NAME}}} into a script before it is run, so an event could run commands,
 * and Hermes refuses such a Workflow. Where a script's quoting is plain, this passes the value in a variable.
 */
final class WorkflowScripts {
    private static final Pattern PARAMETER =
            Pattern.compile("\\{\\{\\s*(?:inputs|workflow)\\.parameters\\.([\\w-]+)\\s*}}");
    // Where a variable would not be expanded as the text was, or would be run again.
    private static final Pattern INTRICATE_SHELL = Pattern.compile("<<|`|\\$\\(\\(|\\$'|\\beval\\b|sh\\s+-\\w*c\\b");
    // A line that only assigns a parameter, in quotes or as a JSON value.
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?m)^([ \\t]*(?:(?:const|let|var) )?\\w+ *= *)([\"']?)(" + PARAMETER + ")\\2(?=;?[ \\t]*$)");

    private final ObjectNode container;
    private final String script;
    private final Map<String, String> variables = new LinkedHashMap<>();
    private boolean plain = true;

    private WorkflowScripts(ObjectNode container, String script) {
        this.container = container;
        this.script = script;
    }

    static void passParametersInEnv(Field workflow) {
        JsonNode spec = workflow.node().path("spec");
        if (!workflow.node().path("kind").asText().equals("Workflow")
                || spec.findValues("value").stream().noneMatch(JsonNode::isPojo)) {
            return;
        }
        for (JsonNode template : spec.path("templates")) {
            if (!(template.path(template.has("script") ? "script" : "container") instanceof ObjectNode container)) {
                continue;
            }
            List<JsonNode> words = Stream.concat(
                            container.path("command").valueStream(),
                            container.path("args").valueStream())
                    .toList();
            String program = container.at("/command/0").asText("").replaceFirst(".*/", "");
            if (template.has("script")) {
                rewrite(container, program, container.path("source"), workflow)
                        .ifPresent(script -> container.put("source", script));
            } else if (words.size() == 3
                    && words.get(1).asText().matches("-[a-z]*c[a-z]*")
                    && container.get(container.path("args").isEmpty() ? "command" : "args") instanceof ArrayNode list) {
                rewrite(container, program, words.get(2), workflow)
                        .ifPresent(script -> list.set(list.size() - 1, script));
            }
        }
    }

    private static Optional<String> rewrite(ObjectNode container, String program, JsonNode script, Field workflow) {
        if (!script.isTextual()
                || (container.has("env") && !container.get("env").isArray())) {
            return Optional.empty();
        }
        var scripts = new WorkflowScripts(container, script.asText());
        String rewritten = program.matches("(ba|da|a)?sh")
                ? scripts.shell()
                : program.matches("node|python3?") ? scripts.assignments(program.equals("node")) : "";
        if (!scripts.plain || scripts.variables.isEmpty()) {
            return Optional.empty();
        }
        scripts.variables.forEach(
                (name, value) -> container.withArray("env").add(Nodes.object("name", name, "value", value)));
        workflow.warn(
                "a script had parameters pasted into it, which would let an event run commands; it now reads them from "
                        + scripts.variables.keySet());
        return Optional.of(rewritten);
    }

    private String shell() {
        plain = !INTRICATE_SHELL.matcher(script).find();
        return PARAMETER.matcher(script).replaceAll(parameter -> {
            String name = variable(parameter.group(), parameter.group(1));
            String before = script.substring(0, parameter.start());
            String quote = openQuote(before);
            plain &= !quote.equals("?") && !before.endsWith("$") && !before.endsWith("\\");
            String use = script.substring(parameter.end()).matches("(?s)[\\w{].*") ? "${" + name + "}" : "$" + name;
            return Matcher.quoteReplacement(quote.equals("'") ? "'\"" + use + "\"'" : use);
        });
    }

    private String assignments(boolean node) {
        // A line could be part of a string that spans lines.
        plain = Stream.of("`", "\"\"\"", "'''", "__future__", "#!").noneMatch(script::contains);
        String rewritten = ASSIGNMENT.matcher(script).replaceAll(line -> {
            String name = variable(line.group(3), line.group(4));
            boolean quoted = !line.group(2).isEmpty();
            plain &= quoted || node;
            return "$1"
                    + (!node
                            ? "os.environ[\"" + name + "\"]"
                            : quoted ? "process.env." + name : "JSON.parse(process.env." + name + ")");
        });
        return node || script.lines().anyMatch("import os"::equals) ? rewritten : "import os\n" + rewritten;
    }

    private String variable(String reference, String parameter) {
        String name = "PARAM_" + parameter.toUpperCase(Locale.ROOT).replace('-', '_');
        String value = reference.replaceAll("\\s", "");
        plain &= variables.computeIfAbsent(name, absent -> value).equals(value)
                && !script.contains(name)
                && !container.path("env").findValuesAsText("name").contains(name);
        return name;
    }

    /** The quote that is open after this much of a script, or ? inside a command substitution in quotes. */
    private static String openQuote(String script) {
        String quote = "";
        int i = 0;
        while (i < script.length()) {
            String c = script.substring(i, i + 1);
            if (c.equals("\\") && !quote.equals("'")) {
                i++;
            } else if (c.equals("#") && quote.isEmpty() && (i == 0 || Character.isWhitespace(script.charAt(i - 1)))) {
                i = script.indexOf('\n', i) < 0 ? script.length() : script.indexOf('\n', i);
            } else if (quote.equals("\"") && script.startsWith("$(", i)) {
                int end = script.indexOf(')', i);
                if (end < 0 || script.substring(i + 2, end).matches("(?s).*[(\"'].*")) {
                    return "?";
                }
            } else if (c.equals(quote) || (quote.isEmpty() && c.matches("[\"']"))) {
                quote = quote.isEmpty() ? c : "";
            }
            i++;
        }
        return quote;
    }
}
