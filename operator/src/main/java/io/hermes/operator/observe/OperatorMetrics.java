package io.hermes.operator.observe;

import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts the operator's reconciliations, and its writes as they leave for the API server. */
public final class OperatorMetrics implements Metrics, Interceptor {
    private static final Pattern NAMESPACED = Pattern.compile("/namespaces/[^/]+/([a-z]+)");

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final AtomicInteger leader = new AtomicInteger();

    public OperatorMetrics() {
        registry.gauge("hermes.operator.leader", leader);
        new JvmMemoryMetrics().bindTo(registry);
    }

    public void namespace(String name, BooleanSupplier skipped) {
        Gauge.builder("hermes.operator.namespace.skipped", () -> skipped.getAsBoolean() ? 1 : 0)
                .tag("watched", name)
                .register(registry);
    }

    public void leading(boolean leading) {
        leader.set(leading ? 1 : 0);
    }

    @Override
    public <T> T timeControllerExecution(ControllerExecution<T> execution) throws Exception {
        Timer.Sample sample = Timer.start(registry);
        String outcome = "failed";
        try {
            T result = execution.execute();
            outcome = "succeeded";
            return result;
        } finally {
            sample.stop(registry.timer(
                    "hermes.operator.reconcile", "controller", execution.controllerName(), "outcome", outcome));
        }
    }

    @Override
    public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
        Matcher path = NAMESPACED.matcher(request.uri().getPath());
        if (!request.method().equals("GET") && path.find()) {
            registry.counter("hermes.operator.writes", "resource", path.group(1))
                    .increment();
        }
    }

    String scrape() {
        return registry.scrape();
    }
}
