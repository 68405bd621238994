package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/** Events for the tests of jobs. Each type has a route and an executor of its own name, on one target. */
record Shop(Target target) {
    String flow(String type, String executor, String route) {
        return Yaml.http(type, target, executor)
                + Yaml.route(
                        type,
                        "match: {collectors: [in], eventTypes: [%s]}, actions: [{name: send, executorRef: {name: %s}}], %s"
                                .formatted(type, type, route));
    }

    /** Sends the events TYPE-from up to TYPE-until. */
    static void send(Endpoints pod, String type, int from, int until) {
        for (int i = from; i < until; i++) {
            pod.post("/hooks/in", "{\"id\": \"%s-%d\", \"type\": \"%s\"}".formatted(type, i, type));
        }
    }

    /** Has these events die, and leaves the target well and without a memory of them. */
    void kill(Endpoints pod, String type, int from, int until) {
        long dead = count(pod, type, "dead");
        target.answer(422);
        send(pod, type, from, until);
        eventually().until(() -> count(pod, type, "dead") == dead + until - from);
        target.answer(200);
        target.forget();
    }

    /** Has the target hold every call until the semaphore lets it go, and then accept it. */
    Semaphore holdCalls() {
        var gate = new Semaphore(0);
        target.answer(request -> {
            gate.acquire();
            return Target.Answer.of(200);
        });
        return gate;
    }

    List<String> calls() {
        return target.requests().stream().map(Target.Request::eventId).toList();
    }

    static long count(Endpoints pod, String type, String status) {
        long count = 0;
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = pod.api("/events?limit=1000&type=%s&status=%s&cursor=%s".formatted(type, status, cursor));
            count += page.path("items").size();
            cursor = page.path("next").textValue();
        }
        return count;
    }

    static JsonNode newestJob(Endpoints pod) {
        return pod.api("/jobs").at("/items/0");
    }

    static JsonNode awaitJob(Endpoints pod, String id, Predicate<JsonNode> condition) {
        return eventually().until(() -> pod.api("/jobs/" + id), condition);
    }
}
