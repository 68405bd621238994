package io.hermes.runtime.admin;

import io.hermes.crds.report.PodReport;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.observe.Samples.Ring;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The runtime at a glance. */
final class OverviewApi {
    record Stats(Map<String, Long> events) {}

    private final ScopedRuntime runtime;
    private final Plots plots;

    OverviewApi(ScopedRuntime runtime) {
        this.runtime = runtime;
        plots = runtime.plots();
    }

    void addTo(Operations api) {
        api.get("/stats", request -> stats())
                .get("/series", this::series)
                .get("/map", this::map)
                .get("/report", this::report);
    }

    private PodReport report(Request request) {
        long revision = runtime.configuration().revision();
        return request.parameter("unless").equals(Optional.of(Long.toString(revision)))
                ? new PodReport(revision, List.of())
                : runtime.report();
    }

    private Stats stats() {
        Map<String, Long> events = new LinkedHashMap<>();
        new EventCounts(runtime.history()).byStatus().forEach((status, n) -> events.put(Names.of(status), n));
        return new Stats(events);
    }

    private Plots.Series series(Request request) {
        return plots.series(request.window(Ring.WINDOWS));
    }

    private FlowMap map(Request request) {
        return FlowMap.of(new FlowMap.Readings(
                runtime.scope(),
                runtime.rules(),
                runtime.health().health(),
                runtime.history().flows(),
                runtime.health().backlogs(),
                request.now(),
                plots.lastMinute()));
    }
}
