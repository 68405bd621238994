package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.manifest.Document;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The documents of an import. Those of {@code --sources} are only looked into. */
final class Input {
    private static final Pattern HELM = Pattern.compile(
            "\\{\\{-?\\s*(`|\"\\{\\{|(include|tpl|required) |[^}]{0,200}(?<!\\w)\\.(Values|Release|Chart)\\.)");

    private final List<Field> sensors;
    private final Map<String, List<Field>> byKindAndName;

    Input(List<Document> documents, List<Document> sources) {
        this.sensors = resources(documents)
                .filter(resource -> resource.resource().startsWith("Sensor/") && isArgos(resource))
                .toList();
        this.byKindAndName =
                Stream.concat(resources(documents), resources(sources)).collect(Collectors.groupingBy(Field::resource));
    }

    List<Field> sensors() {
        return sensors;
    }

    /** Those of a namespace, or else those that may be applied to it because one of the two states none. */
    List<Field> named(String kind, String namespace, String name) {
        List<Field> all = byKindAndName.getOrDefault(kind + "/" + name, List.of()).stream()
                .filter(resource -> !kind.equals("EventSource") || isArgos(resource))
                .toList();
        List<Field> same = all.stream()
                .filter(resource -> namespace(resource).equals(namespace))
                .toList();
        return same.isEmpty()
                ? all.stream()
                        .filter(resource ->
                                namespace.isEmpty() || namespace(resource).isEmpty())
                        .toList()
                : same;
    }

    static String namespace(Field resource) {
        return resource.node().at("/metadata/namespace").asText("");
    }

    /** Refuses what is valid YAML only because Helm's actions stand in quotes. */
    static void requireRendered(Field field) {
        if (field.node().isTextual() && HELM.matcher(field.text()).find()) {
            throw field.refuse("this is a Helm template; pipe helm template into hermes import argo -");
        } else if (field.node().isContainerNode()) {
            (field.node().isArray() ? field.items() : field.entries().values()).forEach(Input::requireRendered);
        }
    }

    private static boolean isArgos(Field resource) {
        return resource.node().path("apiVersion").asText("argoproj.io/").matches("argoproj\\.io/.*|");
    }

    private static Stream<Field> resources(List<Document> documents) {
        return documents.stream()
                .flatMap(document -> resources(new Field(document, "", "", document.root(), new Findings())));
    }

    private static Stream<Field> resources(Field root) {
        String kind = root.node().path("kind").asText();
        if (kind.endsWith("List") && root.node().path("items").isArray()) {
            return root.get("items").items().stream().flatMap(Input::resources);
        }
        JsonNode metadata = root.node().path("metadata");
        String name = metadata.path("name").asText(metadata.path("generateName").asText());
        return Stream.of(new Field(root.document(), kind + "/" + name, root.path(), root.node(), new Findings()));
    }
}
