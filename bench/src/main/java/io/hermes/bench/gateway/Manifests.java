package io.hermes.bench.gateway;

import io.hermes.bench.Job;
import io.hermes.bench.driver.Webhooks;
import java.time.Duration;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The resources with which Hermes does a job.
 *
 * @param target gives the kind and settings of an executor from its path
 * @param otherTeam the manifests of a shared runtime and its other team, or empty. With them, the routes and executors
 *     are those of an attached namespace, which takes its events from a shared collector.
 */
public record Manifests(Job job, String collector, UnaryOperator<String> target, String otherTeam) {
    private static final String TEAM = "measured";

    static Manifests ofWebhooks(Job job, String url) {
        return new Manifests(
                job,
                """
                webhook:
                  verify:
                    type: Hmac
                    hmac: {header: X-Signature}
                    secretRefs: [{name: orders, key: secret}]
                event: {id: "${payload.uid}", type: "${payload.kind}"}
                """,
                path -> "http: {url: \"%s/%s\"}\nconcurrency: %s".formatted(url, path, job.concurrency()),
                "");
    }

    /** A shared runtime, and a team in it that has a webhook of its own. */
    public static String ofOtherTeam(Job job, String namespace, String url) {
        Manifests team = ofWebhooks(job, url);
        String runtime = "database: {sqlite: {size: 1Gi}}\nnamespaces: {selector: {}, limits: {eventsPerSecond: %s}}"
                .formatted(job.teamLimit());
        return resource("HermesRuntime", "default", runtime).replace("metadata: {", "metadata: {namespace: platform, ")
                + attached(namespace, team.collectorAndRoutes() + team.executors(false));
    }

    Manifests beside(String team) {
        return new Manifests(
                job,
                team.isEmpty() ? collector : collector + "shareWith: {allowOrdering: true, names: [" + TEAM + "]}",
                target,
                team);
    }

    private static String attached(String namespace, String yaml) {
        return yaml.replace("metadata: {", "metadata: {namespace: " + namespace + ", ")
                .replace("\nspec:\n", "\nspec:\n  runtimeRef: {name: default, namespace: platform}\n");
    }

    private String measured(String yaml) {
        return otherTeam.isEmpty()
                ? yaml
                : attached(TEAM, yaml).replace("  match:\n", "  match:\n    collectors: [platform/orders]\n");
    }

    public static Manifests ofSdk(Job job, String executor) {
        return new Manifests(
                job,
                "webhook: {path: /hooks/apps, verify: {type: Bearer, secretRefs: [{name: orders, key: secret}]}}",
                path -> executor,
                "");
    }

    String collectorAndRoutes() {
        StringBuilder yaml = new StringBuilder("""
                ---
                apiVersion: v1
                kind: Secret
                metadata: {name: orders, labels: {hermes.io/secret: "true"}}
                stringData: {secret: %s}
                """.formatted(Job.SECRET));
        yaml.append(resource("HermesCollector", "orders", collector));
        for (int region = 0; region < job.routes(); region++) {
            for (int copy = 0; copy < job.fanOut(); copy++) {
                yaml.append(measured(route("region-" + region + "-" + copy, region, actions(copy))));
            }
        }
        if (!job.before().isEmpty()) {
            yaml.append(resource("HermesExecutor", "before", job.before() + ": {}\nconcurrency: " + job.concurrency()));
        }
        if (job.before().equals("emit")) {
            yaml.append(
                    resource("HermesRoute", "emitted", "match: {eventTypes: [emitted]}\nactions: [" + chain(0) + "]"));
        }
        if (job.hanging() + job.waiting() > 0) {
            yaml.append(route("hanging", Webhooks.HANGING_REGION, action("hang")));
        }
        return yaml + otherTeam;
    }

    /** An executor for each action of an event, so that the target can tell them apart by their paths. */
    String executors(boolean suspend) {
        return IntStream.range(0, job.actions())
                        .mapToObj(action -> executor(Integer.toString(action), suspend))
                        .collect(Collectors.joining())
                + (job.hanging() + job.waiting() > 0 ? executor("hang", false) : "");
    }

    static String runtime(Duration retention) {
        return resource("HermesRuntime", "default", """
                database: {sqlite: {size: 1Gi}}
                retention: %ss
                """.formatted(Math.max(1, retention.toSeconds())));
    }

    private String executor(String path, boolean suspend) {
        return measured(resource("HermesExecutor", "target-" + path, target.apply(path) + "\nsuspend: " + suspend));
    }

    private String actions(int copy) {
        return switch (job.before()) {
            case "" -> chain(copy);
            case "emit" -> "{name: before, executorRef: {name: before}, params: {type: emitted}}";
            default -> "{name: before, executorRef: {name: before}}, " + chain(copy);
        };
    }

    private String chain(int copy) {
        return IntStream.range(0, job.chain())
                .mapToObj(step -> action(Integer.toString(copy * job.chain() + step)))
                .collect(Collectors.joining(", "));
    }

    private String action(String path) {
        String delay = job.timeouts() == 0 ? "" : path.equals("hang") ? ", delay: 24h" : ", delay: 1s";
        return "{name: post-%s, executorRef: {name: target-%s}%s}".formatted(path, path, delay);
    }

    private String route(String name, int region, String actions) {
        String ordering = job.keys() > 0 && job.work() != Job.Work.SDK
                ? "ordering: {key: \"${payload.account}\", group: accounts}\n"
                : "";
        String gather = job.groups() == 0
                ? ""
                : "gather: {key: \"${event_id}\", atMost: " + (region == Webhooks.HANGING_REGION ? "24h" : "1s")
                        + "}\n";
        String cancelOn = job.timeouts() == 0 ? "" : "cancelOn: {key: \"${event_id}\", eventTypes: [order.refunded]}\n";
        return resource(
                "HermesRoute", name, ordering + gather + cancelOn + String.format(Locale.ROOT, """
                match:
                  eventTypes: [order.paid]
                  allOf:
                    - {field: "$.payload.region", op: eq, value: r%05d}
                    - {field: "$.payload.amount", op: gt, value: 5000}
                actions: [%s]
                """, region, actions));
    }

    private static String resource(String kind, String name, String spec) {
        return "---\napiVersion: hermes.io/v1alpha1\nkind: " + kind + "\nmetadata: {name: " + name + "}\nspec:\n"
                + spec.indent(2);
    }
}
