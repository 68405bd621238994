package io.hermes.runtime.simulation;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.Ref;
import io.hermes.crds.RuntimeRef;
import io.hermes.crds.route.Action;
import io.hermes.crds.route.CancelOn;
import io.hermes.crds.route.Match;
import io.hermes.crds.route.Ordering;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.manifest.Namespaces;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.template.Template;
import io.hermes.runtime.simulation.ActionConfig.Trait;
import io.hermes.testkit.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Turns a {@link Config} into manifests for a real runtime, or straight into rules, since reading YAML is slow. */
final class ConfigCompiler {
    static final String QUEUE_TOKEN = "consumer-token";
    private static final Map<ExecutorConfig, HermesExecutor> EXECUTORS = new ConcurrentHashMap<>();

    private ConfigCompiler() {}

    static Rules rules(Config config, Rules previous) {
        Template key = Template.compile("${payload.key}");
        Map<String, MessageKey> brokers = config.executors().stream()
                .filter(executor -> executor.has(ExecutorConfig.Trait.BROKER))
                .collect(Collectors.toMap(ExecutorConfig::name, executor -> (scope, params) -> key.render(scope)));
        Rules rules = previous.update(new Resources(
                List.of(),
                List.of(),
                config.routes().stream().map(ConfigCompiler::resource).toList(),
                config.executors().stream()
                        .map(executor -> EXECUTORS.computeIfAbsent(executor, ConfigCompiler::resource))
                        .toList(),
                Namespaces.OWN_ONLY));
        return brokers.isEmpty() ? rules : rules.withBrokers(brokers);
    }

    static String yaml(Config config, String targetUrl) {
        var yaml = new StringBuilder(Yaml.secret("queue", "token", QUEUE_TOKEN));
        config.executors().forEach(executor -> yaml.append(yaml(executor, targetUrl)));
        for (RouteConfig route : config.routes()) {
            String spec = Specs.tree(spec(route)).toString();
            yaml.append(Yaml.route(route.name(), spec.substring(1, spec.length() - 1)));
        }
        return yaml.toString();
    }

    private static HermesExecutor resource(ExecutorConfig executor) {
        return Rules.parse(yaml(executor, "http://127.0.0.1"))
                .resources()
                .executors()
                .get(0);
    }

    private static String yaml(ExecutorConfig executor, String targetUrl) {
        String maxAge = "maxAge: " + ExecutorConfig.MAX_AGE_MILLIS + "ms";
        List<String> fields = new ArrayList<>();
        fields.add(
                executor.has(ExecutorConfig.Trait.QUEUE)
                        ? "queue: {tokenSecretRefs: [{name: queue, key: token}], ackTimeout: 30s}, circuitBreaker: {%s}"
                                .formatted(maxAge)
                        : "http: {url: '%s/%s'}, concurrency: %d, circuitBreaker: {probeInterval: 4s, %s}"
                                .formatted(targetUrl, executor.name(), ExecutorConfig.CONCURRENCY, maxAge));
        fields.add("retry: {delays: [1s, 2s], maxRetries: " + ExecutorConfig.MAX_RETRIES + "}");
        fields.add("suspend: " + executor.has(ExecutorConfig.Trait.SUSPENDED));
        if (executor.batches()) {
            fields.add("batch: {maxSize: " + ExecutorConfig.BATCH_SIZE + ", maxWait: 1ms}");
        }
        if (executor.has(ExecutorConfig.Trait.RATE_LIMITED)) {
            fields.add("rateLimit: {limit: 1, per: " + ExecutorConfig.RATE_PERIOD_MILLIS + "ms}");
        }
        return Yaml.executor(executor.name(), String.join(", ", fields));
    }

    private static HermesRoute resource(RouteConfig route) {
        var resource = new HermesRoute();
        resource.setMetadata(new ObjectMeta());
        resource.getMetadata().setName(route.name());
        resource.setSpec(spec(route));
        return resource;
    }

    private static RouteSpec spec(RouteConfig route) {
        List<String> types = route.has(RouteConfig.Trait.IGNORES_REFUNDS) ? List.of("order") : List.of();
        var ordering = new Ordering(
                "${payload.key}",
                route.has(RouteConfig.Trait.GROUPED) ? RouteConfig.GROUP : null,
                route.has(RouteConfig.Trait.CONTINUES_ON_DEAD) ? Ordering.OnDead.Continue : Ordering.OnDead.Block);
        return new RouteSpec(
                new RuntimeRef("default", null),
                new Match(List.of("in"), List.of(), types, List.of(), List.of(), List.of(), null),
                0,
                null,
                route.actions().stream().map(action -> spec(route, action)).toList(),
                route.has(RouteConfig.Trait.PARALLEL)
                        ? RouteSpec.ActionOrder.Parallel
                        : RouteSpec.ActionOrder.Sequential,
                route.has(RouteConfig.Trait.ORDERED) ? ordering : null,
                route.cancellingTypes().isEmpty()
                        ? null
                        : new CancelOn(
                                "${payload.?key.orValue('')}",
                                route.cancellingTypes(),
                                null,
                                List.of(),
                                RouteConfig.LOOK_BACK_MILLIS + "ms"),
                route.after(),
                null,
                RouteSpec.RespondAfter.Stored,
                "10s",
                route.has(RouteConfig.Trait.SUSPENDED));
    }

    /** The body says what the call is for, so that a target can tell. */
    private static Action spec(RouteConfig route, ActionConfig action) {
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("event", "${payload.id}")
                .put("route", route.name())
                .put("action", action.name());
        route.readBy(action).ifPresent(previous -> body.put("previous", "${steps." + previous.name() + ".output}"));
        return new Action(
                action.name(),
                new Ref(action.executor()),
                new Action.Body(body, null),
                Map.of(),
                action.has(Trait.WHEN_FLAGGED) ? "payload.flagged" : null,
                action.has(Trait.DELAYED) ? ActionConfig.DELAY_MILLIS + "ms" : null,
                action.has(Trait.NOT_BEFORE)
                        ? "${timestamp(received_at) + duration('" + ActionConfig.NOT_BEFORE_MILLIS + "ms')}"
                        : null,
                action.has(Trait.EXPIRES) ? ActionConfig.EXPIRY_MILLIS + "ms" : null,
                null,
                null,
                action.has(Trait.CONTINUES_ON_FAILURE),
                action.has(Trait.HAS_FALLBACK) ? new Action.Fallback(new Ref(Config.FALLBACK), Map.of()) : null,
                false);
    }
}
