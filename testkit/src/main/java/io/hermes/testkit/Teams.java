package io.hermes.testkit;

/** Writes the manifests of a runtime that teams share. It is {@code default} in the namespace {@code platform}. */
public final class Teams {
    private Teams() {}

    /** The runtime, with the content of its {@code namespaces}. */
    public static String runtime(String namespaces) {
        return in(
                "platform",
                Yaml.resource(
                        "HermesRuntime",
                        "default",
                        "database: {sqlite: {size: 1Gi}}, namespaces: {" + namespaces + "}"));
    }

    /** Puts manifests that {@link Yaml} wrote into a namespace, and has them name the runtime. */
    public static String in(String namespace, String yaml) {
        String placed = yaml.replace("metadata: {", "metadata: {namespace: " + namespace + ", ");
        return namespace.equals("platform")
                ? placed
                : placed.replace("spec: {", "spec: {runtimeRef: {name: default, namespace: platform}, ");
    }

    public static String namespace(String name, String labels) {
        return "---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s}}}\n".formatted(name, labels);
    }
}
