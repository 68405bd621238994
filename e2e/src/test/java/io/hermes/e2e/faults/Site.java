package io.hermes.e2e.faults;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Programs;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Redis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Three runtime processes on one replicated PostgreSQL, the last through PgBouncer, with a broker and a target. */
final class Site implements AutoCloseable {
    static final String SIGNING_KEY = "signing-key-3f9a1c";
    static final String TARGET_TOKEN = "target-token-77b2e0";

    final List<HermesProcess> processes = new ArrayList<>();
    final Target target = new Target();
    final Disk disk;
    final ReplicatedPostgres postgres;

    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();
    private final Path manifests;
    private Redis redis;
    private String topic;
    private int edits;

    Site(Path folder) throws Exception {
        Programs.require("pgbouncer");
        manifests = folder.resolve("hermes.yaml");
        try {
            opened(target);
            redis = opened(new Redis(Redis.Structure.STREAM));
            topic = redis.newTopic();
            disk = opened(new Disk(folder.resolve("disk")));
            postgres = opened(new ReplicatedPostgres(disk));
            PgBouncer pooler = opened(new PgBouncer(folder, postgres.link.port()));
            editRules();
            for (String url : List.of(
                    ReplicatedPostgres.url(postgres.link.port()),
                    ReplicatedPostgres.url(postgres.link.port()),
                    pooler.url())) {
                var process = new HermesProcess(
                        manifests,
                        folder.resolve("process" + processes.size()),
                        "--spool",
                        disk.resolve("spool").toString());
                processes.add(opened(process.env("HERMES_DATABASE", url).start()));
            }
        } catch (Exception | Error e) {
            close();
            throw e;
        }
    }

    private <T extends AutoCloseable> T opened(T part) {
        toClose.push(part);
        return part;
    }

    /** Edits every kind of resource in ways that must not show, and every third time adds a mistake. */
    void editRules() throws IOException {
        edits++;
        String limits = "concurrency: " + (16 + edits % 16)
                + ", timeout: 3s, retry: {delays: [100ms, 1s], maxRetries: 100000}, circuitBreaker: {probeInterval: 1s}";
        String verify =
                "verify: {type: Hmac, hmac: {header: X-Signature}, secretRefs: [{name: hook, key: key}, {name: spare, key: key}]}";
        String naming = "event: {id: '${payload.id}', type: '${payload.kind}'}";
        var yaml = new StringBuilder(Yaml.secret("hook", "key", SIGNING_KEY))
                .append(Yaml.secret("spare", "key", "spare-key-" + edits))
                .append(Yaml.secret("target", "token", TARGET_TOKEN))
                .append("---\n" + redis.secret())
                .append(Yaml.collector("one", "webhook: {" + verify + "}, " + naming))
                .append(Yaml.collector("many", "webhook: {" + verify + "}, split: payload, " + naming))
                .append(Yaml.collector(
                        "back", redis.collector(topic) + ", event: {id: '${payload.id}', type: returned}"))
                .append(Yaml.executor("broker", redis.executor(topic) + ", " + limits));
        for (Ledger.Stop stop : Ledger.Stop.values()) {
            yaml.append(Yaml.executor(
                    stop.path(),
                    "http: {url: '%s/%s', auth: {bearer: {tokenSecretRef: {name: target, key: token}}}}, %s"
                            .formatted(target.url(), stop.path(), limits)));
        }
        String condition = edits % 3 == 0 ? "payload.id +" : "size(payload.id) < " + (100 + edits);
        yaml.append(route("plain", "expression: '" + condition + "'", "", "{name: a, executorRef: {name: plain}}"))
                .append(route("bulk", "", "", "{name: a, executorRef: {name: bulk}}"))
                .append(route("sick", "", "", "{name: a, executorRef: {name: sick}}"))
                .append(route("broker", "", "", "{name: a, executorRef: {name: broker}}"))
                .append(route("returned", "", "", "{name: a, executorRef: {name: returned}}"))
                .append(route(
                        "ordered", "", "ordering: {key: '${payload.key}'},", "{name: a, executorRef: {name: ordered}}"))
                .append(Yaml.route("gathered", """
    match: {eventTypes: [gathered, never]},
    gather: {key: '${math.greatest(payload.key, %d)}', all: [never], maxSize: %d, atMost: %dms, onTimeout: Run},
    actions: [{name: a, executorRef: {name: gathered}, body: {text: "${events.map(e, e.event_id).join(' ')}"}}]""".formatted(Ledger.HOT_KEYS, Ledger.GROUP_SIZE, 500 + edits % 16)))
                // A fault can hold a payment up for longer than any delay, so paid orders are given all the time there
                // is.
                .append(route(
                        "timeout",
                        "",
                        "cancelOn: {key: \"${payload.id.split('-')[1]}\", eventTypes: [paid], lookBack: 1h},",
                        """
    {name: a, executorRef: {name: timeout}, delay: 500ms, notBefore: "${payload.key % 2 == 0 ? '9000-01-01T00:00:00Z' : ''}"}"""))
                .append(route("chain", "", "", """
                        {name: first, executorRef: {name: first}},
                        {name: second, executorRef: {name: second}, body: {json: {after: '${steps.first.output.id}', text: '${payload.text}', n: '${payload.n}'}}}"""));
        Files.move(
                Files.writeString(manifests.resolveSibling("draft"), yaml), manifests, StandardCopyOption.ATOMIC_MOVE);
    }

    private static String route(String type, String match, String more, String actions) {
        return Yaml.route(type, "match: {eventTypes: [%s], %s}, %s actions: [%s]".formatted(type, match, more, actions))
                .replace(" n: ", " 'n': ");
    }

    /** Whether the rules as they stand would let a process start. */
    boolean rulesAreValid() {
        return edits % 3 != 0;
    }

    @Override
    public void close() throws Exception {
        while (!toClose.isEmpty()) {
            toClose.pop().close();
        }
    }
}
