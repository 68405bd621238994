package io.hermes.crds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A resource that a release accepted must still be accepted, and mean the same. */
class ReleasedSchemasTest {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final List<String> UNCHANGED = List.of("type", "default", "x-kubernetes-int-or-string");

    @ParameterizedTest
    @ValueSource(strings = "0.1.0")
    void noFieldIsLostOrNarrowed(String release) throws IOException {
        for (Class<?> kind : Crds.KINDS) {
            String file = kind.getSimpleName().toLowerCase(Locale.ROOT) + "s.yaml";
            try (InputStream released = getClass().getResourceAsStream("/released/" + release + "/" + file);
                    InputStream current = Crds.definition(kind).openStream()) {
                compare(kind.getSimpleName() + ".spec", spec(released), spec(current));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"^a+$, ^a+$, true", "^a+$|^b$, ^a+$, true", "^a$, ^a+$, false", "^ab, ^a, false", "^a$, '', false"})
    void aPatternMayOnlyGainAlternatives(String now, String before, boolean allowed) {
        assertThat(takesAllOf(now, before)).isEqualTo(allowed);
    }

    /** The bar binds last, so what follows it can only add to what the released pattern takes. */
    private static boolean takesAllOf(String now, String before) {
        return now.equals(before) || now.startsWith(before + "|");
    }

    private static JsonNode spec(InputStream definition) throws IOException {
        return YAML.readTree(definition).requiredAt("/spec/versions/0/schema/openAPIV3Schema/properties/spec");
    }

    private static void compare(String path, JsonNode before, JsonNode now) {
        assertThat(now.isMissingNode()).as(path + " is gone").isFalse();
        UNCHANGED.forEach(keyword -> assertThat(now.path(keyword).toString())
                .as(path + ": " + keyword)
                .isEqualTo(before.path(keyword).toString()));
        assertThat(takesAllOf(
                        now.path("pattern").asText(), before.path("pattern").asText()))
                .as(
                        "%s: pattern %s must keep %s as its first alternative",
                        path, now.get("pattern"), before.get("pattern"))
                .isTrue();
        assertThat(now.path("required")).as(path + ": required").isSubsetOf(before.path("required"));
        if (now.has("enum")) {
            assertThat(before.path("enum")).as(path + ": enum").isNotEmpty().isSubsetOf(now.path("enum"));
        }
        for (String bound : List.of("imum", "Length", "Items", "Properties")) {
            assertThat(now.path("max" + bound).asDouble(Double.MAX_VALUE))
                    .as(path + ": max" + bound)
                    .isGreaterThanOrEqualTo(before.path("max" + bound).asDouble(Double.MAX_VALUE));
            assertThat(now.path("min" + bound).asDouble(-Double.MAX_VALUE))
                    .as(path + ": min" + bound)
                    .isLessThanOrEqualTo(before.path("min" + bound).asDouble(-Double.MAX_VALUE));
        }
        before.path("properties")
                .forEachEntry((name, field) ->
                        compare(path + "." + name, field, now.path("properties").path(name)));
        for (String inner : List.of("items", "additionalProperties")) {
            if (before.path(inner).isObject()) {
                compare(path + "[]", before.path(inner), now.path(inner));
            }
        }
    }
}
