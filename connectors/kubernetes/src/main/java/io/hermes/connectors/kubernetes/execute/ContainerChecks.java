package io.hermes.connectors.kubernetes.execute;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import io.hermes.rules.kind.Checks;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps event text out of what a container runs as code.
 *
 * @param field where the container is
 * @param hasParameters whether the object gives event text to Argo or Tekton, which paste it wherever it is named
 */
record ContainerChecks(Checks checks, String field, JsonNode container, boolean hasParameters) {
    private static final Pattern INTERPRETER = Pattern.compile(
            "(.*/)?((ba|da|a|z|k|mk|fi|c|tc)?sh|python[\\d.]*|node(js)?|perl|ruby|php|lua|pwsh|powershell|g?awk)");
    private static final Pattern SHELL_OPTION_WITH_VALUE = Pattern.compile("[-+][a-zA-Z]*[oO]|--(rcfile|init-file)");
    private static final Pattern OTHER_OPTION_WITH_VALUE = Pattern.compile("-[WXIv]|--(require|import)");
    // These go on reading options after the code, so the next word could bring more code.
    private static final Pattern CODE_AMONG_OPTIONS =
            Pattern.compile("(perl|ruby|lua|node(js)?) -[a-z]*[eE]|node(js)? (-p|--eval|--print)|php -r");
    private static final Pattern CODE_TO_THE_END = Pattern.compile("(?i)(pwsh|powershell) -(c|com\\w*)");
    private static final Pattern RUNS_NEXT_WORD = Pattern.compile("-[eluxv]*c[eluxv]*");
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\$)(?:\\$\\$)*\\$\\(([^)]+)\\)");
    static final Pattern PARAMETER = Pattern.compile(
            "\\{\\{[^}]*\\b(parameters|item|annotations)\\b[^}]*}}|\\$\\((inputs\\.)?params\\b[^)]*\\)");

    private record Word(String field, JsonNode value) {
        String text() {
            return value.asText();
        }
    }

    void run() {
        List<Word> words = Stream.concat(words("command"), words("args")).toList();
        boolean hasCommand = container.has("command");
        if (hasCommand && !words.isEmpty()) {
            refuseEventText(
                    words.get(0),
                    "an event would choose the program; write it out, and give the event's text in args or env");
        }
        // Without a command, the image's entrypoint may be a shell.
        boolean afterShell = !hasCommand
                && !words.isEmpty()
                && RUNS_NEXT_WORD.matcher(words.get(0).text()).matches();
        int interpreter = afterShell
                ? -1
                : Iterables.indexOf(
                        words, word -> INTERPRETER.matcher(word.text()).matches());
        if (afterShell || interpreter >= 0) {
            checkScript(
                    afterShell ? "sh" : words.get(interpreter).text().replaceFirst(".*/", ""),
                    words.subList(interpreter + 1, words.size()));
        }
        for (String script : List.of("script", "source")) {
            if (container.path(script).isTextual() && !ObjectChecks.isTemplate(container.get(script))) {
                refuseParameters(new Word(field + "." + script, container.get(script)));
            }
        }
    }

    private Stream<Word> words(String list) {
        JsonNode words = container.path(list);
        return words.isTextual()
                ? Stream.of(new Word(field + "." + list, words))
                : IntStream.range(0, words.size())
                        .mapToObj(i -> new Word(field + "." + list + "[" + i + "]", words.path(i)));
    }

    /** An interpreter's options and its first operand say what it runs. What follows those is only given to that. */
    private void checkScript(String program, List<Word> words) {
        Pattern withValue = program.endsWith("sh") ? SHELL_OPTION_WITH_VALUE : OTHER_OPTION_WITH_VALUE;
        boolean allIsCode = words.stream()
                .anyMatch(word ->
                        CODE_TO_THE_END.matcher(program + " " + word.text()).matches());
        boolean isValue = false;
        boolean hasCode = false;
        for (Word word : words) {
            String text = word.text();
            refuseEventText(
                    word,
                    hasCode && !isValue
                            ? "event text could be read as an option that runs code; put -- before it"
                            : "event text would be run as code; " + ObjectChecks.AS_ENV);
            boolean endsOptions = (hasCode && text.equals("--")) || !(text.startsWith("-") || text.startsWith("+"));
            if (!isValue && endsOptions && !allIsCode) {
                return;
            }
            boolean bringsCode =
                    !isValue && CODE_AMONG_OPTIONS.matcher(program + " " + text).matches();
            hasCode |= bringsCode;
            isValue = bringsCode || (!isValue && withValue.matcher(text).matches());
        }
    }

    private void refuseEventText(Word word, String why) {
        checks.attempt(word.field(), () -> {
            Checks.require(!ObjectChecks.isTemplate(word.value()), why);
            Set<String> fromEvent = variablesFromEvent();
            VARIABLE.matcher(word.text())
                    .results()
                    .forEach(used -> Checks.require(
                            !fromEvent.contains(used.group(1)),
                            "Kubernetes would paste the event's text in place of $(%s), to be run as code; write \"$%s\""
                                    .formatted(used.group(1), used.group(1))));
        });
        refuseParameters(word);
    }

    private void refuseParameters(Word word) {
        Matcher used = PARAMETER.matcher(word.text());
        if (hasParameters && used.find()) {
            checks.attempt(word.field(), () -> {
                throw new IllegalArgumentException(used.group()
                        + " may be event text, which would be run as code; put it in env, and read it as \"$NAME\"");
            });
        }
    }

    /** A variable's value may name an earlier variable. */
    private Set<String> variablesFromEvent() {
        Set<String> names = new HashSet<>();
        for (JsonNode variable : container.path("env")) {
            JsonNode value = variable.path("value");
            if (ObjectChecks.isTemplate(value)
                    || variable.at("/valueFrom/fieldRef/fieldPath").asText().startsWith("metadata.annotations")
                    || (hasParameters && PARAMETER.matcher(value.asText()).find())
                    || VARIABLE.matcher(value.asText()).results().anyMatch(used -> names.contains(used.group(1)))) {
                names.add(variable.path("name").asText());
            }
        }
        return names;
    }
}
