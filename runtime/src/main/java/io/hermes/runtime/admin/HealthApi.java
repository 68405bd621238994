package io.hermes.runtime.admin;

import io.hermes.runtime.health.HealthMonitor;
import io.hermes.runtime.health.HealthView;
import java.util.List;

/** Serves the judgement of health. None of it waits for the store. */
record HealthApi(HealthView view) {
    record RefusalList(List<HealthMonitor.Refusals> items) {}

    void addTo(Operations api) {
        api.get("/health", request -> view.health()).get("/refusals", request -> new RefusalList(view.refusals()));
    }
}
