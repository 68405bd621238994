package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Writes into a Workflow what the options of {@code argo submit} would set. */
final class SubmitOptions {
    static final String NEAREST =
            "Hermes does not run the argo command; set what this option would set in the Workflow itself";

    private SubmitOptions() {}

    static void apply(Field args, ObjectNode workflow) {
        if (!args.items().isEmpty()
                && !(workflow.path("spec").isObject()
                        && workflow.path("metadata").isObject())) {
            throw args.refuse("the Workflow needs a metadata and a spec; add them");
        }
        Iterator<Field> words = args.items().iterator();
        while (words.hasNext()) {
            Field word = words.next();
            boolean joined = word.template().fixed().matches("(?s)--[a-z-]+=.*");
            String option = joined ? pair(word, word.template()).getKey() : word.text();
            if (!option.matches("-p|-l|--(parameter|labels|name|generate-name|entrypoint|serviceaccount)")) {
                throw word.refuse(NEAREST);
            } else if (!joined && !words.hasNext()) {
                throw word.refuse("this option has no value; add it as the next element");
            }
            Text value = joined
                    ? pair(word, word.template()).getValue()
                    : words.next().template();
            switch (option) {
                case "--name" -> workflow.withObject("metadata").set("name", value.node());
                case "--generate-name" -> workflow.withObject("metadata").set("generateName", value.node());
                case "--entrypoint" -> workflow.withObject("spec").set("entrypoint", value.node());
                case "--serviceaccount" -> workflow.withObject("spec").set("serviceAccountName", value.node());
                case "-l", "--labels" -> labels(word, value, workflow.withObject("metadata"));
                default -> parameter(pair(word, value), workflow.withObject("spec"));
            }
        }
    }

    private static void labels(Field word, Text text, ObjectNode metadata) {
        if (!text.isFixed()) {
            throw word.refuse(NEAREST);
        }
        for (String label : Splitter.on(',').split(text.fixed())) {
            Map.Entry<String, Text> pair = pair(word, Text.of(label));
            objectAt(metadata, "labels").set(pair.getKey(), pair.getValue().node());
        }
    }

    private static void parameter(Map.Entry<String, Text> pair, ObjectNode spec) {
        ObjectNode arguments = objectAt(spec, "arguments");
        List<JsonNode> others = arguments
                .path("parameters")
                .valueStream()
                .filter(other -> !other.path("name").asText().equals(pair.getKey()))
                .toList();
        ArrayNode parameters = arguments.putArray("parameters").addAll(others);
        parameters
                .addObject()
                .put("name", pair.getKey())
                .set("value", pair.getValue().node());
    }

    private static ObjectNode objectAt(ObjectNode parent, String name) {
        return parent.get(name) instanceof ObjectNode object ? object : parent.putObject(name);
    }

    /** Splits NAME=VALUE, of which only the value may come from an event. */
    private static Map.Entry<String, Text> pair(Field word, Text text) {
        String start = "";
        List<Text.Part> parts = text.parts();
        int fixed = 0;
        while (fixed < parts.size() && parts.get(fixed).value() == null) {
            start += parts.get(fixed++).text();
        }
        int mark = start.indexOf('=');
        if (mark < 1) {
            throw word.refuse("this option takes NAME=VALUE; write it so, with a name that comes from no event");
        }
        return Map.entry(
                start.substring(0, mark),
                Text.of(start.substring(mark + 1)).plus(new Text(parts.subList(fixed, parts.size()), false)));
    }
}
