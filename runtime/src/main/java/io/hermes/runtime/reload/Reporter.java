package io.hermes.runtime.reload;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.report.PodReport;
import io.hermes.crds.report.ResourceReport;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.deliver.Backlogs;
import io.hermes.runtime.deliver.LaneStatus;
import io.hermes.runtime.deliver.Load;
import io.hermes.runtime.health.Finding;
import io.hermes.runtime.health.Health;
import io.hermes.runtime.health.HealthMonitor;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tells the operator what this pod has loaded, and what the judgement of health says of each resource. */
public final class Reporter {
    private final WatchedPod pod;
    private final HealthMonitor monitor;

    public Reporter(WatchedPod pod, HealthMonitor monitor) {
        this.pod = pod;
        this.monitor = monitor;
    }

    public PodReport report() {
        Configuration applied = pod.running().applied();
        Resources resources = applied.rules().resources();
        Map<String, LaneStatus> lanes = pod.dispatcher().lanes();
        Health health = monitor.health();
        Backlogs.Count backlogs = monitor.backlogs();
        Map<String, Load> routes = backlogs.routes();
        List<ResourceReport> reports = new ArrayList<>();
        for (HermesRuntime runtime : resources.runtimes()) {
            reports.add(report(runtime, Optional.empty(), health, backlogs.total(), Map.of()));
        }
        for (HermesCollector collector : resources.collectors()) {
            String name = ResourceName.of(collector).toString();
            Optional<Collector> started = pod.running().collector(name).map(Running.Instance::started);
            Map<String, String> keys = new TreeMap<>();
            started.ifPresent(running -> running.keysLastMatched().forEach((key, at) -> keys.put(key, at.toString())));
            reports.add(report(collector, pod.collectorNotServing(name), health, Load.NONE, keys));
        }
        for (HermesExecutor executor : resources.executors()) {
            String name = ResourceName.of(executor).toString();
            Optional<String> notServing = Optional.ofNullable(lanes.get(name)).flatMap(LaneStatus::notServing);
            reports.add(report(executor, notServing, health, backlogs.of(name), Map.of()));
        }
        for (HermesRoute route : resources.routes()) {
            Load load = routes.getOrDefault(ResourceName.of(route).toString(), Load.NONE);
            reports.add(report(route, Optional.empty(), health, load, Map.of()));
        }
        return new PodReport(applied.revision(), reports);
    }

    private ResourceReport report(
            HasMetadata resource, Optional<String> notServing, Health health, Load load, Map<String, String> keys) {
        String name = ResourceName.of(resource).toString();
        // The runtime answers for all, since a resource that is gone has no status.
        Optional<Finding> gravest = resource instanceof HermesRuntime
                ? health.troubles().stream().findFirst()
                : health.of(resource.getKind(), name);
        int more = resource instanceof HermesRuntime ? health.troubles().size() - 1 : 0;
        return new ResourceReport(
                resource.getKind(),
                name,
                requireNonNullElse(resource.getMetadata().getGeneration(), 0L),
                notServing.map(pod::scrub).orElse(null),
                gravest.map(found -> asCondition(found, resource, more)).orElse(null),
                load.backlog(),
                load.deadLetters(),
                keys);
    }

    private static Trouble asCondition(Finding found, HasMetadata resource, int more) {
        boolean own =
                found.isAbout(resource.getKind(), ResourceName.of(resource).toString());
        return new Trouble(
                found.reason(),
                "%s%s%s Since %s. %s%s"
                        .formatted(
                                own ? "" : found.kind() + " " + found.name() + ": ",
                                found.message(),
                                found.message().endsWith(".") ? "" : ".",
                                found.since().truncatedTo(ChronoUnit.SECONDS),
                                found.remedy().replace("`hermes ", "`kubectl hermes "),
                                more > 0 ? " `kubectl hermes status` shows " + more + " more." : ""));
    }
}
