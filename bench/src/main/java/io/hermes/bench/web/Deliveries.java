package io.hermes.bench.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.bench.Workspace;
import io.hermes.bench.web.WebBench.Case;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.EventReader;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.EventEmitter;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.reload.ExecutorFactories;
import io.hermes.testkit.Project;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Executors that are given twenty calls at a time, as their default concurrency allows. No rate limit applies. */
final class Deliveries implements AutoCloseable {
    private static final int AT_A_TIME = 20;

    private final Path folder = Workspace.fresh("web");
    private final Sinks sinks = new Sinks();
    private final ExecutorFactories executors =
            new ExecutorFactories(EventEmitter.NONE, Clock.systemUTC(), folder, true);

    Deliveries() throws IOException {
        Path example = Project.root().resolve("examples/plugin");
        String classes = folder.resolve("classes").toString();
        tool("javac", "-proc:none", "-d", classes, example + "/src/example/FolderPlugin.java");
        tool("jar", "cf", folder + "/folder.jar", "-C", classes, ".", "-C", example + "/resources", ".");
    }

    private static void tool(String name, String... arguments) {
        if (ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IllegalStateException(name + " failed on the example plugin");
        }
    }

    List<Case> cases(byte[] json, int size) {
        String http = "http: {url: '" + sinks.url() + "'";
        List<Map.Entry<String, String>> specs = new ArrayList<>(List.of(
                Map.entry("http", http + "}"),
                Map.entry("http-signed", http + ", signing: {secretRefs: [{name: s, key: signing}]}}"),
                Map.entry("http-cloudevent", http + ", cloudEvents: Structured}"),
                Map.entry("http-batch", http + "}, batch: {}"),
                Map.entry(
                        "email",
                        "email: {host: 127.0.0.1, port: " + sinks.smtpPort()
                                + ", security: None, from: a@example.com, to: [b@example.com]}"),
                Map.entry("sh", "script: {interpreter: sh, source: 'wc -c'}"),
                Map.entry(
                        "python3", "script: {interpreter: python3, source: 'import json, sys; json.load(sys.stdin)'}"),
                Map.entry("file", "file: {path: '" + lines() + "'}"),
                Map.entry("plugin", "plugin: {name: folder, config: {path: '" + folder.resolve("dropped") + "'}}")));
        for (String chat : List.of("dingtalk", "wecom", "feishu", "slack")) {
            specs.add(Map.entry(chat, chat + ": {urlSecretRef: {name: s, key: url}}"));
        }
        return specs.stream()
                .map(spec -> delivery(spec.getKey(), spec.getValue(), json, size))
                .toList();
    }

    private Path lines() {
        return folder.resolve("events.jsonl");
    }

    private Case delivery(String kind, String yaml, byte[] json, int size) {
        var spec = Rules.parse(Yaml.executor("out", yaml)).executor("out").orElseThrow();
        Executor executor = executors.create(
                kind,
                spec,
                ref -> Optional.of((ref.key().equals("url") ? sinks.url() : "whsec_YmVuY2htYXJr").getBytes(UTF_8)),
                true);
        boolean batches = spec.batch() != null || executor.batchesByDefault();
        List<Call> calls = Stream.generate(() -> call(json)).limit(AT_A_TIME).toList();
        List<List<Call>> requests =
                batches ? List.of(calls) : calls.stream().map(List::of).toList();
        return new Case(kind, size, () -> {
            for (CompletableFuture<List<Outcome>> sent :
                    requests.stream().map(executor::execute).toList()) {
                Outcome outcome = sent.join().get(0);
                if (outcome.kind() != Outcome.Kind.SUCCEEDED) {
                    throw new IllegalStateException(kind + " failed: " + outcome.message());
                }
            }
            if (executor.batchesByDefault() && Files.size(lines()) > 100_000_000) {
                Files.delete(lines());
            }
            return calls.size();
        });
    }

    private static Call call(byte[] json) {
        Event event = EventReader.plain("in")
                .read(Message.of(Body.of(json, Body.JSON)), Instant.EPOCH)
                .get(0)
                .event();
        UUID ref = UUID.randomUUID();
        return new Call(
                ref,
                event,
                Scope.of(event),
                "route",
                "action",
                1,
                ref.toString(),
                Duration.ofSeconds(10),
                event.body(),
                Optional.empty(),
                Map.of(),
                Map.of("Idempotency-Key", ref.toString(), "Hermes-Event-Id", event.id()));
    }

    @Override
    public void close() throws IOException {
        executors.close();
        sinks.close();
    }
}
