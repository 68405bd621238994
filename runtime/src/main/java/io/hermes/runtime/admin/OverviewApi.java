package io.hermes.runtime.admin;

import io.hermes.crds.report.PodReport;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.observe.Samples.Ring;
import io.hermes.runtime.store.Counters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The runtime at a glance. All of it comes from counters. */
final class OverviewApi {
    record Stats(Map<String, Long> events) {}

    private final AdminServer.Parts parts;
    private final Counters counters;
    private final Plots plots;

    OverviewApi(AdminServer.Parts parts, Counters counters, Plots plots) {
        this.parts = parts;
        this.counters = counters;
        this.plots = plots;
    }

    void addTo(Api api) {
        api.get("/stats", request -> stats())
                .get("/series", this::series)
                .get("/map", this::map)
                .get("/report", this::report);
    }

    private PodReport report(Request request) {
        long revision = parts.configuration().get().revision();
        return request.parameter("unless").equals(Optional.of(Long.toString(revision)))
                ? new PodReport(revision, List.of())
                : parts.report().get();
    }

    private Stats stats() {
        Map<String, Long> events = new LinkedHashMap<>();
        EventCounts.byStatus(counters).forEach((status, n) -> events.put(Names.of(status), n));
        return new Stats(events);
    }

    private Plots.Series series(Request request) {
        return plots.series(request.window(Ring.WINDOWS));
    }

    private FlowMap map(Request request) {
        return FlowMap.of(new FlowMap.Readings(
                parts.rules(),
                parts.health().health(),
                counters.flows().keySet(),
                parts.health().backlogs(),
                request.now(),
                plots.lastMinute()));
    }
}
