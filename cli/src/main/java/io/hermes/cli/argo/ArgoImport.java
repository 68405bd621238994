package io.hermes.cli.argo;

import io.hermes.rules.admit.Validation;
import io.hermes.rules.manifest.Document;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Argo Events' Sensors as Hermes resources. It reads no file and asks no cluster.
 *
 * @param yaml the resources, in which a trigger that is not whole is only a comment
 * @param whole how many of the sensors have no error
 * @param idle how many of those have a trigger that never runs in Argo, and so not in Hermes
 */
public record ArgoImport(String yaml, List<Finding> findings, int sensors, int whole, int idle) {
    /** Imports the Sensors among the documents. What they name is looked for in both lists. */
    public static ArgoImport of(List<Document> documents, List<Document> sources) {
        Input input = new Input(documents, sources);
        EventSources eventSources = new EventSources(input);
        Names names = new Names();
        Map<String, Field> seen = new HashMap<>();
        List<Sensor> sensors = new ArrayList<>();
        for (Field sensor : input.sensors()) {
            Field first = seen.putIfAbsent(Input.namespace(sensor) + "/" + sensor.resource(), sensor);
            if (first != null && first.node().path("spec").equals(sensor.node().path("spec"))) {
                continue;
            } else if (first != null) {
                sensor.warn(
                        "the sensor at " + first.place()
                                + " has the same name; both are imported, so remove the routes of one if it replaces the other");
            }
            sensors.add(
                    new Sensor(sensor, sensor.attempt(() -> triggers(sensor, input, eventSources, names), List.of())));
        }
        eventSources.settlePaths();
        eventSources.collectors().forEach(collector -> validate(List.of(collector.resource()), collector.origin()));
        Findings findings = new Findings();
        for (Sensor sensor : sensors) {
            for (Trigger trigger : sensor.triggers()) {
                trigger.collectors()
                        .forEach(collector -> trigger.field()
                                .findings()
                                .addAll(collector.origin().findings()));
                validate(trigger.resources(), trigger.field());
                sensor.field().findings().addAll(trigger.field().findings());
            }
            findings.addAll(sensor.field().findings());
        }
        List<Sensor> whole = sensors.stream()
                .filter(sensor -> sensor.field().findings().errors().isEmpty())
                .toList();
        return new ArgoImport(
                ImportText.of(sensors.stream()
                        .flatMap(sensor -> sensor.triggers().stream())
                        .toList()),
                findings.all().stream()
                        .sorted(Comparator.comparing(Finding::file).thenComparingInt(Finding::line))
                        .toList(),
                sensors.size(),
                whole.size(),
                (int) whole.stream()
                        .filter(sensor -> sensor.triggers().stream().anyMatch(Trigger::isIdle))
                        .count());
    }

    private record Sensor(Field field, List<Trigger> triggers) {}

    private static List<Trigger> triggers(Field sensor, Input input, EventSources sources, Names names) {
        Input.requireRendered(sensor.get("spec"));
        Input.requireRendered(sensor.get("metadata").get("name"));
        Input.requireRendered(sensor.get("metadata").get("namespace"));
        sensor.only("apiVersion kind metadata spec status");
        // Beside the account, these say only how Argo's own pod runs.
        sensor.get("spec")
                .only(
                        "dependencies triggers template errorOnFailedRound eventBusName replicas revisionHistoryLimit loggingFields")
                .get("template")
                .only(
                        "metadata serviceAccountName container volumes securityContext nodeSelector tolerations imagePullSecrets priorityClassName priority affinity");
        List<Field> fields = sensor.get("spec").get("triggers").items();
        if (fields.isEmpty()) {
            throw sensor.get("spec")
                    .get("triggers")
                    .refuse("this is required; if the file is a patch, pipe kustomize build into hermes import argo -");
        }
        String name = sensor.resource().substring("Sensor/".length());
        List<Trigger> triggers = new ArrayList<>();
        for (Field field : fields) {
            Findings own = new Findings();
            own.addAll(sensor.findings());
            Trigger trigger = new Trigger(input, sources, sensor.with(own), field.with(own));
            trigger.field()
                    .attempt(() -> trigger.translate(fields.size() == 1 ? name : name + "-" + trigger.name(), names));
            triggers.add(trigger);
        }
        return triggers;
    }

    /** What Hermes would refuse has not been carried over. Other resources are absent here, which is only a warning. */
    private static void validate(List<Resource> resources, Field origin) {
        if (!origin.findings().errors().isEmpty()) {
            return;
        }
        String yaml = resources.stream().map(ResourceText::of).collect(Collectors.joining("---\n"));
        Validation.of(Manifests.parse("", yaml), true).stream()
                .filter(finding -> finding.severity() == Finding.Severity.error)
                .forEach(finding -> origin.error("Hermes refuses " + finding.field() + " of the " + finding.resource()
                        + ": " + finding.message()));
    }
}
