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
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Task;
import io.hermes.rules.manifest.Resources;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.deliver.Backlogs;
import io.hermes.runtime.deliver.Dispatcher;
import io.hermes.runtime.deliver.LaneStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Tells the operator what this pod has loaded, and how each resource fares. */
public final class Reporter {
    private final RunningResources running;
    private final Dispatcher dispatcher;
    private final Backlogs backlogs;
    private final Supplier<Optional<Trouble>> storeTrouble;

    public Reporter(
            RunningResources running,
            Dispatcher dispatcher,
            Backlogs backlogs,
            Supplier<Optional<Trouble>> storeTrouble) {
        this.running = running;
        this.dispatcher = dispatcher;
        this.backlogs = backlogs;
        this.storeTrouble = storeTrouble;
    }

    private record Counts(Map<String, Long> pending, Map<String, Long> dead) {}

    public PodReport report() {
        Configuration applied = running.applied();
        Resources resources = applied.rules().resources();
        Scrubber secrets = applied.scrubber();
        Map<String, LaneStatus> lanes = dispatcher.lanes();
        Counts byRoute = counts(Task::route);
        Counts byExecutor = counts(Task::executor);
        var none = new Counts(Map.of(), Map.of());
        List<ResourceReport> reports = new ArrayList<>();

        for (HermesRuntime runtime : resources.runtimes()) {
            reports.add(report(runtime, Optional.empty(), storeTrouble.get(), none, Map.of(), secrets));
        }
        for (HermesCollector collector : resources.collectors()) {
            var instance = running.collector(collector.getMetadata().getName());
            Optional<Collector> started = instance.map(Running.Instance::started);
            Map<String, String> keys = new TreeMap<>();
            started.ifPresent(running -> running.keysLastMatched().forEach((key, at) -> keys.put(key, at.toString())));
            Optional<String> problem = instance.map(Running.Instance::problem).filter(why -> !why.isEmpty());
            reports.add(report(collector, problem, started.flatMap(Collector::trouble), none, keys, secrets));
        }
        for (HermesExecutor executor : resources.executors()) {
            Optional<LaneStatus> lane =
                    Optional.ofNullable(lanes.get(executor.getMetadata().getName()));
            reports.add(report(
                    executor,
                    lane.flatMap(LaneStatus::notServing),
                    lane.flatMap(Reporter::trouble),
                    byExecutor,
                    Map.of(),
                    secrets));
        }
        for (HermesRoute route : resources.routes()) {
            reports.add(report(route, Optional.empty(), Optional.empty(), byRoute, Map.of(), secrets));
        }
        return new PodReport(applied.revision(), reports);
    }

    private Counts counts(Function<Task, String> by) {
        return new Counts(backlogs.count(EventStatus.PENDING, by), backlogs.count(EventStatus.DEAD, by));
    }

    private static Optional<Trouble> trouble(LaneStatus lane) {
        return lane.trouble()
                .or(() -> lane.circuitOpenSince()
                        .map(since -> new Trouble(
                                "CircuitOpen",
                                "deliveries wait until the target is back. The last failure was "
                                        + lane.lastFailure())));
    }

    private static ResourceReport report(
            HasMetadata resource,
            Optional<String> notServing,
            Optional<Trouble> trouble,
            Counts counts,
            Map<String, String> keys,
            Scrubber secrets) {
        String name = resource.getMetadata().getName();
        return new ResourceReport(
                resource.getKind(),
                name,
                requireNonNullElse(resource.getMetadata().getGeneration(), 0L),
                notServing.map(secrets::scrub).orElse(null),
                trouble.map(found -> new Trouble(found.reason(), secrets.scrub(found.message())))
                        .orElse(null),
                counts.pending().getOrDefault(name, 0L),
                counts.dead().getOrDefault(name, 0L),
                keys);
    }
}
