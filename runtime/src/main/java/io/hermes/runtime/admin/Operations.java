package io.hermes.runtime.admin;

import io.hermes.crds.runtime.Admin.Role;
import io.undertow.util.PathTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The API's operations for one scope. */
final class Operations {
    /** The handler gives an {@link Answer}, or a value to be sent as JSON. */
    record Endpoint(String method, PathTemplate path, Role role, Function<Request, Object> handler) {}

    private final List<Endpoint> all = new ArrayList<>();
    private final ScopedRuntime runtime;

    Operations(ScopedRuntime runtime, LargeEventGate largeEvents) {
        this.runtime = runtime;
        var views = new EventViews(runtime, largeEvents);
        new HealthApi(runtime.health()).addTo(this);
        new OverviewApi(runtime).addTo(this);
        new EventsApi(runtime.history(), views, runtime.jobs()).addTo(this);
        new RepeatsApi(views, runtime.repeats(), runtime.jobs()).addTo(this);
        new RulesApi(runtime, views, largeEvents).addTo(this);
        new ResourcesApi(runtime).addTo(this);
        new SendApi(runtime).addTo(this);
        new JobsApi(runtime, views).addTo(this);
    }

    Operations get(String path, Function<Request, Object> handler) {
        all.add(new Endpoint("GET", PathTemplate.create(path), Role.Viewer, handler));
        return this;
    }

    Operations post(String path, Role role, Function<Request, Object> handler) {
        all.add(new Endpoint("POST", PathTemplate.create(path), role, handler));
        return this;
    }

    List<Endpoint> all() {
        return all;
    }

    ScopedRuntime runtime() {
        return runtime;
    }
}
