package io.hermes.runtime.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.manifest.ManifestText;
import io.hermes.rules.match.Reading;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.observe.Samples.Ring;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One collector, route or executor: its manifest, its plots, and what it would make of a sample. */
record ResourcesApi(ScopedRuntime runtime) {
    private static final int LARGEST_SAMPLE = 256 << 10;
    private static final int EVENTS_SHOWN = 10;
    private static final int ROUTES_SHOWN = 50;

    /** A name that is not in force has no {@code yaml}. Stored events may still have it, so it is no error. */
    record Resource(String name, @Nullable String yaml) {}

    record Trial(
            @Nullable String collector,
            @Nullable Map<String, @Nullable String> headers,
            @Nullable String query,
            @Nullable String body,
            @Nullable String type,
            @Nullable String method,
            @Nullable String path) {}

    /** The events that a sample becomes, and how many more of them are not explained. */
    record Tried(List<Explanation> events, int omitted) {}

    void addTo(Operations api) {
        for (ResourceKind kind : ResourceKind.values()) {
            String path = "/" + kind.plural() + "/{name}";
            api.get(path, request -> resource(kind, name(kind, request)))
                    .get(path + "/series", request -> series(kind, request))
                    .post(path + "/explain", Role.Viewer, request -> explain(kind, request));
        }
    }

    /** The server leaves the slash of {@code NAMESPACE/NAME} encoded. */
    private String name(ResourceKind kind, Request request) {
        String written = request.variable("name").replaceAll("%2[Ff]", "/");
        return kind == ResourceKind.COLLECTOR ? runtime.collector(written) : runtime.resource(written);
    }

    private Resource resource(ResourceKind kind, String name) {
        Configuration inForce = runtime.configuration();
        return new Resource(
                name,
                kind.find(inForce.rules(), name)
                        .map(found -> ManifestText.of(
                                found, WrittenCredentials.hiddenIn(found.getSpec(), inForce.scrubberOf(name))))
                        .orElse(null));
    }

    private Plots.Series series(ResourceKind kind, Request request) {
        return runtime.plots()
                .series(request.window(Ring.RESOURCE_WINDOWS), kind.shares(runtime.rules(), name(kind, request)));
    }

    private Tried explain(ResourceKind kind, Request request) {
        Configuration inForce = runtime.configuration();
        Rules rules = inForce.rules();
        String name = name(kind, request);
        if (kind.find(rules, name).isEmpty()) {
            throw new Problem(
                    404, "none of the " + kind.plural() + " in force is named \"" + name + "\"; GET /map lists them");
        }
        Trial trial = request.json(Trial.class);
        List<Reading> readings;
        try {
            readings = sample(
                            trial,
                            kind == ResourceKind.COLLECTOR
                                    ? name
                                    : trial.collector() == null ? null : inFull(trial.collector()))
                    .read(rules, request.now());
        } catch (IllegalArgumentException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
        List<Explanation> events = readings.stream()
                .limit(EVENTS_SHOWN)
                .map(reading -> Explainer.explain(rules, reading, Redaction.of(rules, reading.event()), Map.of()))
                .map(whole -> whole.withRoutes(whole.routes().stream()
                        .filter(route -> kind.concerns(rules, name, route.name()))
                        .toList()))
                .map(concerned -> WrittenCredentials.hiddenIn(concerned.limitedTo(ROUTES_SHOWN), inForce))
                .toList();
        return new Tried(events, readings.size() - events.size());
    }

    /** A sample takes a bare name to be of the rules' own namespace. */
    private String inFull(String collector) {
        String stored = runtime.collector(collector);
        return runtime.scope().owns(stored) || stored.contains("/")
                ? stored
                : runtime.rules().resources().namespaces().own() + "/" + stored;
    }

    private static Sample sample(Trial trial, @Nullable String collector) {
        byte[] body = requireNonNullElse(trial.body(), "").getBytes(UTF_8);
        if (body.length > LARGEST_SAMPLE) {
            throw new Problem(
                    413,
                    "the sample is larger than " + (LARGEST_SAMPLE >> 10)
                            + " KiB; try it with hermes explain --data @FILE");
        }
        Map<String, String> headers = new HashMap<>();
        if (trial.headers() != null) {
            trial.headers().forEach((header, value) -> headers.put(header, requireNonNullElse(value, "")));
        }
        return new Sample(
                        collector,
                        headers,
                        requireNonNullElse(trial.query(), ""),
                        body,
                        trial.type(),
                        trial.method(),
                        trial.path())
                .orJson();
    }
}
