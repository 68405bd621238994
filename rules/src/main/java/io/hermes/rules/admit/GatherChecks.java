package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.Durations;
import io.hermes.rules.kind.Checks;
import java.util.List;

/** The mistakes that a route's {@code gather} can have. */
final class GatherChecks {
    private GatherChecks() {}

    static void run(Checks checks, JsonNode spec) {
        JsonNode gather = spec.path("gather");
        List<String> matched =
                spec.at("/match/eventTypes").valueStream().map(JsonNode::asText).toList();
        checks.texts(Expressions::eventTemplate, "gather.key")
                .texts(type -> type(type, matched), "gather.all.*")
                .texts(
                        quiet -> Checks.require(
                                Durations.parse(quiet)
                                                .compareTo(Durations.parse(
                                                        gather.path("atMost").asText(quiet)))
                                        <= 0,
                                quiet
                                        + " is longer than atMost, so it would never close a group; shorten it, or remove it"),
                        "gather.quiet")
                .nodes(
                        "gather.maxSize",
                        (field, size) -> Checks.require(
                                size.asInt() >= gather.path("all").size(),
                                "a group of " + size.asInt() + " cannot hold the "
                                        + gather.path("all").size() + " types under all; raise it"));
    }

    private static void type(String type, List<String> matched) {
        Checks.require(
                !type.contains("*"), type + " is a pattern; list each type that the group needs by its exact name");
        Checks.require(
                matched.isEmpty()
                        || matched.stream()
                                .anyMatch(name -> name.endsWith("*")
                                        ? type.startsWith(name.substring(0, name.length() - 1))
                                        : type.equals(name)),
                "no event of type " + type + " can join, since match.eventTypes is " + matched + "; add it there");
    }
}
