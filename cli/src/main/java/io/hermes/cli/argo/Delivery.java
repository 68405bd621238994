package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A trigger's retries, rate limit and policy, as an executor's settings. */
final class Delivery {
    private static final int MAX_DELAYS = 20;

    private Delivery() {}

    static void apply(Field trigger, ObjectNode executor) {
        policy(trigger.get("policy").only("k8s status"), executor);
        if (!executor.has("log")) {
            executor.set(
                    "retry",
                    retry(
                            trigger.get("retryStrategy"),
                            trigger.get("atLeastOnce").flag()));
        }
        Field rate = trigger.get("rateLimit").only("unit requestsPerUnit");
        if (rate.isSet()) {
            String unit = rate.get("unit").oneOf("Second", "Minute", "Hour");
            executor.set(
                    "rateLimit",
                    Nodes.object(
                            "limit", rate.get("requestsPerUnit").integerOr(0),
                            "per", Map.of("Minute", "1m", "Hour", "1h").get(unit)));
        }
    }

    private static ObjectNode retry(Field strategy, boolean atLeastOnce) {
        strategy.only("duration factor jitter steps");
        // The steps count the first attempt too.
        long steps = strategy.get("steps").integerOr(0);
        long retries = !strategy.isSet() ? 0 : steps == 0 ? 4 : steps - 1;
        if (retries == 0) {
            return Nodes.object("maxRetries", 0);
        } else if (!atLeastOnce) {
            strategy.warn("Argo retries only with atLeastOnce: true, and Hermes will retry as this says");
        }
        String factor = strategy.get("factor").textOr("1");
        if (!factor.matches("\\d{1,3}(\\.\\d+)?")) {
            throw strategy.get("factor").refuse("found \"" + factor + "\"; write a number such as 2");
        }
        double growth = Double.parseDouble(factor) == 0 ? 1 : Double.parseDouble(factor);
        long first = strategy.get("duration").isSet() ? Durations.read(strategy.get("duration")) : 1000;
        if (growth != 1 && retries > MAX_DELAYS) {
            strategy.warn("the delay stops growing after " + MAX_DELAYS + " retries");
        }
        List<String> delays = IntStream.range(0, growth == 1 ? 1 : (int) Math.min(retries, MAX_DELAYS))
                .mapToObj(i -> Durations.write(Math.round(first * Math.pow(growth, i))))
                .toList();
        return Nodes.object("delays", delays, "maxRetries", retries == delays.size() ? null : retries);
    }

    private static void policy(Field policy, ObjectNode executor) {
        Field allowed = policy.get("status").only("allow").get("allow");
        if (allowed.isSet() && executor.has("http") && !executor.path("http").has("succeededWhen")) {
            executor.withObject("http")
                    .set(
                            "successStatuses",
                            Nodes.of(allowed.items().stream()
                                    .map(status -> status.integerOr(0))
                                    .toList()));
        }
        Field k8s = policy.get("k8s").only("labels backoff errorOnBackoffTimeout");
        if (!k8s.get("labels").isSet() || !executor.has("kubernetes")) {
            return;
        }
        String test = Clause.all(k8s.get("labels").entries().entrySet().stream()
                        .map(label -> Clause.of("object.metadata.labels[" + Cel.quote(label.getKey()) + "] == "
                                + Cel.quote(label.getValue().text())))
                        .toList())
                .cel();
        String nearest = "give the executor waitFor: Completion, a timeout and succeededWhen: " + test;
        if (k8s.get("errorOnBackoffTimeout").flag()) {
            k8s.error("Hermes deletes an object that it has waited for in vain, and Argo leaves it; if that is right, "
                    + nearest);
        } else {
            k8s.warn("without errorOnBackoffTimeout this policy fails nothing, so Hermes does not wait; to wait, "
                    + nearest);
        }
    }
}
