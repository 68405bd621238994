package io.hermes.runtime.reload;

import io.hermes.crds.report.Trouble;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.deliver.Dispatcher;
import io.hermes.runtime.health.HealthMonitor;
import io.hermes.runtime.health.PodTrouble;
import io.hermes.runtime.intake.GroupCommit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** What this pod knows of its own health. */
public record WatchedPod(
        RunningResources running,
        Dispatcher dispatcher,
        GroupCommit commits,
        Supplier<Optional<Trouble>> storeClosed,
        LongSupplier spool)
        implements HealthMonitor.Pod {

    @Override
    public String runtime() {
        return running.applied().rules().resources().runtimes().stream()
                .findFirst()
                .map(runtime -> runtime.getMetadata().getName())
                .orElse("default");
    }

    @Override
    public Snapshot rules() {
        return dispatcher.rules();
    }

    @Override
    public Optional<Trouble> storeTrouble() {
        return storeClosed.get();
    }

    @Override
    public long spooledBytes() {
        return spool.getAsLong();
    }

    @Override
    public String scrub(String message) {
        return running.applied().scrubber().scrub(message);
    }

    @Override
    public List<PodTrouble> troubles() {
        List<PodTrouble> troubles = new ArrayList<>();
        Consumer<Trouble> own = addingTo(troubles, ResourceId.RUNTIME, runtime());
        commits.recentFailure()
                .ifPresent(why ->
                        own.accept(new Trouble(PodTrouble.COMMITS_FAILING, "Events could not be stored: " + why)));
        if (spooledBytes() > 0) {
            own.accept(new Trouble(
                    PodTrouble.SPOOLING, "Events wait in a pod's spool, because the database is slow or away."));
        }
        for (String name : running.applied().rules().collectors().keySet()) {
            Consumer<Trouble> add = addingTo(troubles, ResourceId.COLLECTOR, name);
            collectorNotServing(name).ifPresent(why -> add.accept(new Trouble(PodTrouble.NOT_SERVING, why)));
            running.collector(name)
                    .map(Running.Instance::started)
                    .flatMap(Collector::trouble)
                    .ifPresent(add);
        }
        dispatcher.lanes().forEach((name, lane) -> {
            Consumer<Trouble> add = addingTo(troubles, ResourceId.EXECUTOR, name);
            lane.notServing().ifPresent(why -> add.accept(new Trouble(PodTrouble.NOT_SERVING, why)));
            lane.trouble().ifPresent(add);
            if (lane.circuitOpen()) {
                add.accept(new Trouble(PodTrouble.CIRCUIT_OPEN, lane.lastFailure()));
            }
        });
        return troubles;
    }

    Optional<String> collectorNotServing(String name) {
        return running.collector(name).map(Running.Instance::problem).filter(why -> !why.isEmpty());
    }

    private Consumer<Trouble> addingTo(List<PodTrouble> troubles, String kind, String name) {
        return trouble -> troubles.add(new PodTrouble(kind, name, trouble.reason(), scrub(trouble.message())));
    }
}
