package io.hermes.cli.argo;

import io.hermes.rules.kind.Fields;
import io.hermes.rules.manifest.SecretManifest;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out an import: what to do first, then each trigger after the collectors that it is the first to need. */
final class ImportText {
    private ImportText() {}

    static String of(List<Trigger> triggers) {
        List<Trigger> whole = triggers.stream()
                .filter(trigger -> trigger.field().findings().errors().isEmpty())
                .toList();
        Set<Resource> live =
                whole.stream().flatMap(ImportText::resources).collect(Collectors.toCollection(LinkedHashSet::new));
        Set<Resource> printed = new HashSet<>();
        StringBuilder text = new StringBuilder(preparations(live));
        for (Trigger trigger : whole) {
            for (Resource resource : resources(trigger).filter(printed::add).toList()) {
                text.append(text.isEmpty() ? "" : "---\n");
                if (trigger.isIdle()
                        && resource.kind().equals("HermesRoute")
                        && resource.spec().at("/match/expression").asText().equals("false")) {
                    text.append(
                            "# This trigger never runs in Argo, and so takes no event here. The import's warnings say why.\n");
                }
                text.append(ResourceText.of(resource));
            }
        }
        for (Trigger trigger :
                triggers.stream().filter(each -> !whole.contains(each)).toList()) {
            String draft = resources(trigger)
                    .filter(resource ->
                            !trigger.resources().isEmpty() && !resource.spec().isEmpty() && printed.add(resource))
                    .map(resource -> "---\n" + ResourceText.of(resource))
                    .collect(Collectors.joining());
            text.append(text.isEmpty() ? "" : "\n")
                    .append(comment("Not imported: the trigger " + trigger.name() + " of "
                            + trigger.field().resource() + "\n"
                            + trigger.field().findings().errors().stream()
                                    .map(finding -> "  " + finding + "\n")
                                    .collect(Collectors.joining())
                            + (draft.isEmpty() ? "" : "This draft lacks what is named above.\n" + draft)));
        }
        return text.toString();
    }

    private static Stream<Resource> resources(Trigger trigger) {
        return Stream.concat(
                trigger.collectors().stream()
                        .filter(collector -> !collector.source().spec().isEmpty())
                        .map(Collector::resource),
                trigger.resources().stream());
    }

    private static String preparations(Set<Resource> resources) {
        Set<String> secrets = new TreeSet<>();
        Set<String> accounts = new TreeSet<>();
        resources.stream()
                .filter(resource -> !resource.kind().equals("HermesRoute"))
                .forEach(resource -> {
                    String prefix = resource.namespace().isEmpty() ? "" : resource.namespace() + "/";
                    resource.spec().findValuesAsText("serviceAccountName").forEach(name -> accounts.add(prefix + name));
                    Fields.forEach(resource.spec(), "**", (field, node) -> {
                        if (field.matches(".*[sS]ecretRef(s\\[\\d+])?")) {
                            secrets.add(prefix + node.path("name").asText());
                        }
                    });
                });
        return comment((secrets.isEmpty()
                        ? ""
                        : "Label these Secrets " + SecretManifest.LABEL + "=true: " + String.join(", ", secrets) + "\n")
                + (accounts.isEmpty()
                        ? ""
                        : "Let the runtime impersonate these ServiceAccounts: " + String.join(", ", accounts) + "\n"));
    }

    // YAML also ends a line at characters that Java does not.
    private static String comment(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028\\u2029&&[^\\n\\t]]", " ")
                .lines()
                .map(line -> ("# " + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }
}
