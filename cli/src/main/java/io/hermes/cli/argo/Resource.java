package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hermes.crds.Crds;

/** A resource to print. */
record Resource(String kind, String namespace, String name, ObjectNode spec) {
    ObjectNode document() {
        return Nodes.object(
                "apiVersion",
                Crds.API_VERSION,
                "kind",
                kind,
                "metadata",
                Nodes.object("name", name, "namespace", namespace),
                "spec",
                spec);
    }
}
