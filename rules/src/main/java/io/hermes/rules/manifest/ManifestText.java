package io.hermes.rules.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a resource as YAML for people. Labels and annotations are left out, since they do not change what it does. */
public final class ManifestText {
    private ManifestText() {}

    public static String of(HasMetadata resource, JsonNode spec) {
        ObjectNode root = Specs.MAPPER
                .createObjectNode()
                .put("apiVersion", resource.getApiVersion())
                .put("kind", resource.getKind());
        ObjectNode metadata =
                root.putObject("metadata").put("name", resource.getMetadata().getName());
        if (resource.getMetadata().getNamespace() != null) {
            metadata.put("namespace", resource.getMetadata().getNamespace());
        }
        root.set("spec", spec);

        var options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return new Yaml(options).dump(Specs.MAPPER.convertValue(root, Object.class));
    }
}
