package io.hermes.client.listen;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.stream.Collectors;

/** A message under lease, with the fields that a pull gives. */
public record Message(String receipt, JsonNode fields, byte[] body) {
    String text(String field) {
        return fields.path(field).asText();
    }

    /** What the application that sent it gave, if it has come through a broker since. */
    String ofSender(String field) {
        return fields.path("origin").path(field).asText(text(field));
    }

    int attempt() {
        return fields.path("attempt").asInt();
    }

    Map<String, String> texts(String field) {
        // Not propertyStream(): an application's Jackson may be as old as 2.15.
        return fields.path(field).properties().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().asText()));
    }
}
