package io.hermes.crds;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hermes.crds.collector.CollectorSpec;

/** The HermesCollector resource. */
@Group(Crds.GROUP)
@Version(Crds.VERSION)
@Categories("hermes")
@JsonClassDescription("Takes events in from a webhook, timer, folder, broker or Kubernetes watch.")
@AdditionalPrinterColumn(name = "Ready", jsonPath = ".status.conditions[?(@.type==\"Ready\")].status")
@AdditionalPrinterColumn(name = "Reason", jsonPath = ".status.conditions[?(@.type==\"Ready\")].reason")
@AdditionalPrinterColumn(name = "Trouble", jsonPath = ".status.trouble")
@AdditionalPrinterColumn(name = "Source", jsonPath = ".status.summary")
@AdditionalPrinterColumn(
        name = "Age",
        jsonPath = ".metadata.creationTimestamp",
        type = AdditionalPrinterColumn.Type.DATE)
public final class HermesCollector extends CustomResource<CollectorSpec, ResourceStatus> implements Namespaced {}
