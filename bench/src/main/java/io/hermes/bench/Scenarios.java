package io.hermes.bench;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The scenarios of scenarios.yaml. */
final class Scenarios {
    private final ObjectMapper yaml = YAMLMapper.builder()
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .build();
    private final JsonNode file;

    Scenarios(Path path) throws IOException {
        file = yaml.readTree(path.toFile());
    }

    List<String> names() {
        return file.path("scenarios").propertyStream().map(Map.Entry::getKey).toList();
    }

    /** Spells out "all", and "goals" for the main ones. */
    List<String> choose(List<String> wanted) {
        return wanted.stream()
                .flatMap(name -> switch (name) {
                    case "all" -> names().stream();
                    case "goals" -> file.path("main").valueStream().map(JsonNode::asText);
                    default -> Stream.of(name);
                })
                .toList();
    }

    List<Goal> goals(String name) {
        return file.path("scenarios")
                .path(name)
                .path("goals")
                .valueStream()
                .map(goal -> yaml.convertValue(goal, Goal.class))
                .toList();
    }

    String about(String name) {
        return file.path("scenarios").path(name).path("about").asText();
    }

    /** The run that the others are measured against, if there is one. */
    Optional<String> baseline(String name) {
        return Optional.ofNullable(
                file.path("scenarios").path(name).path("baseline").textValue());
    }

    /** The job of each run, in the file's order. */
    Map<String, Job> runs(String name, Map<String, String> overrides) {
        JsonNode scenario = file.path("scenarios").path(name);
        if (scenario.isMissingNode()) {
            throw new IllegalArgumentException("There is no scenario " + name + "; choose from " + names());
        }
        Map<String, Job> runs = new LinkedHashMap<>();
        scenario.path("runs").forEachEntry((run, own) -> {
            ObjectNode job = file.path("defaults").deepCopy();
            scenario.path("job").forEachEntry(job::set);
            own.forEachEntry(job::set);
            overrides.forEach(job::put);
            runs.put(run, yaml.convertValue(job, Job.class));
        });
        return runs;
    }
}
