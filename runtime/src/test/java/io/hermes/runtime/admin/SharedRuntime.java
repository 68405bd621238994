package io.hermes.runtime.admin;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Target;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;

/** A runtime whose teams have resources of the same names, and a webhook of the platform that they share. */
final class SharedRuntime implements AutoCloseable {
    static final List<String> TEAMS = List.of("billing", "shop", "idle");

    final Target target = new Target();
    final TestRuntime hermes;
    private final String limits;
    private final ManualClock clock = new ManualClock(Instant.now());

    SharedRuntime(Path folder, TestRuntime.Store store) throws IOException {
        this(folder, store, "");
    }

    SharedRuntime(Path folder, TestRuntime.Store store, String limits) throws IOException {
        this.limits = limits;
        Path tokens = Files.createDirectory(folder.resolve("tokens"));
        for (String namespace : List.of("billing", "shop", "idle", "platform")) {
            Files.writeString(tokens.resolve(namespace + ".operator"), "token-of-" + namespace);
        }
        target.answer(400);
        hermes = new TestRuntime(folder)
                .on(store)
                .clock(clock)
                .tokens(AdminTokens.inFolder(tokens))
                .start(manifests());
    }

    /** Each team's route {@code r} takes its own events, and shared ones whose {@code for} holds the team's name. */
    String manifests() {
        var yaml = new StringBuilder(Teams.runtime("names: " + TEAMS + ", limits: {" + limits + "}")
                + Teams.in("platform", Yaml.http("out", target, "") + Yaml.collector("github", """
                        webhook: {verify: {type: None}}, event: {id: "${payload.id}", type: push},
                        redact: [$.payload.card], shareWith: {selector: {}}""")));
        for (String team : TEAMS) {
            yaml.append(
                    Teams.in(
                            team,
                            Yaml.collector("in", """
                    webhook: {verify: {type: None}},
                    event: {id: "${payload.id}", type: "${payload.type}", key: "${payload.id}"}""")
                                    + Yaml.secret("s", "k", "queue-key-of-" + team)
                                    + Yaml.executor("out", "http: {url: '" + target.url() + "/" + team + "'}")
                                    + Yaml.executor("again", "emit: {}")
                                    + Yaml.executor("queue", "queue: {tokenSecretRefs: [{name: s, key: k}]}")
                                    + Yaml.route("r", """
                            match: {collectors: [in, platform/github], eventTypes: [push], expression: "'%s' in payload['for']"},
                            actionOrder: Parallel,
                            actions: [{name: a, executorRef: {name: out}}, {name: child, executorRef: {name: again}, body: {json: {of: %s}}}]""".formatted(team, team))
                                    + Yaml.route(
                                            "pulled",
                                            "match: {collectors: [in], eventTypes: [pull]}, actions: [{name: a, executorRef: {name: queue}}]")));
        }
        return yaml.toString();
    }

    /** Calls the admin port with a namespace's token. A body makes it a POST. Headers come as name, value. */
    HttpResponse<String> call(String namespace, String path, String body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(hermes.adminUrl() + path))
                .header("Authorization", "Bearer token-of-" + namespace);
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        if (!body.isEmpty()) {
            request.POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        }
        try {
            return Endpoints.HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    JsonNode get(String namespace, String path) {
        return Endpoints.json(call(namespace, "/api/v1" + path, ""));
    }

    /** Starts a job, and gives it once it has ended. */
    JsonNode run(String namespace, String path, String order) {
        HttpResponse<String> started = call(namespace, "/api/v1" + path, order);
        assertThat(started.statusCode()).as(started.body()).isEqualTo(202);
        String job = "/jobs/" + Endpoints.json(started).path("id").asText();
        await(() -> get(namespace, job).path("state").asText().equals("done"));
        return get(namespace, job);
    }

    void send(String collector, String event) {
        assertThat(hermes.post("/hooks/" + collector, event.replace('\'', '"')).statusCode())
                .isEqualTo(200);
    }

    String status(String namespace, String event) {
        return get(namespace, "/events/" + event).path("status").asText();
    }

    /** Jobs and samples wait for the clock. */
    void await(Callable<Boolean> condition) {
        eventually().pollInterval(Duration.ofMillis(20)).until(() -> {
            clock.advance(Duration.ofMillis(100));
            return condition.call();
        });
    }

    long calls(String team) {
        return target.requests().stream()
                .filter(request -> request.uri().getPath().equals("/" + team))
                .count();
    }

    @Override
    public void close() {
        hermes.close();
        target.close();
    }
}
