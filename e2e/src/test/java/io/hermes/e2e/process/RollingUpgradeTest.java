package io.hermes.e2e.process;

import static io.hermes.testkit.Endpoints.eventually;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process of the last release and one of this version share a database under traffic, until the old one stops. */
class RollingUpgradeTest {
    private static final String LAST_RELEASE = "HERMES_LAST_RELEASE";
    private static final String RETRY =
            "retry: {delays: [100ms], maxRetries: 10000}, circuitBreaker: {probeInterval: 1s}";

    /** An event's key chooses its route. Each action has an executor of its own name. */
    private enum Route {
        PLAIN(false, "plain"),
        ORDERED(true, "ordered"),
        CHAIN(false, "first", "second"),
        ORDERED_CHAIN(true, "before-outage", "away"),
        OUTAGE(false, "away-too");

        private final boolean ordered;

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<String> actions;

        Route(boolean ordered, String... actions) {
            this.ordered = ordered;
            this.actions = List.of(actions);
        }

        static Route of(String eventId) {
            return values()[key(eventId) % values().length];
        }

        String yaml(int kind) {
            String first = "{name: %1$s, executorRef: {name: %1$s}}".formatted(actions.get(0));
            String second = actions.size() == 1
                    ? ""
                    : ", {name: %1$s, executorRef: {name: %1$s}, body: {text: \"${steps['%2$s'].output.saw}\"}}"
                            .formatted(actions.get(1), actions.get(0));
            return Yaml.route(
                    actions.get(0),
                    "match: {eventTypes: [kind%d]}, %s actions: [%s%s]"
                            .formatted(kind, ordered ? "ordering: {key: '${payload.key}'}," : "", first, second));
        }
    }

    @TempDir
    private Path folder;

    @AutoClose
    private final Target target = new Target();

    private final Queue<Target.Request> accepted = new ConcurrentLinkedQueue<>();
    private final Random random = new Random(7);
    private volatile boolean outage = true;

    @Test
    void nothingIsLostMisorderedOrSentUnderAnotherKey() throws Exception {
        String lastRelease = System.getenv(LAST_RELEASE);
        assumeTrue(lastRelease != null, "set " + LAST_RELEASE + " to the folder of the last release's distribution");
        target.answer(this::answer);
        Path manifests = Files.writeString(folder.resolve("hermes.yaml"), manifests());
        String database = Postgres.shared().newDatabase();
        String spool = folder.resolve("spool").toString();

        try (var old = new HermesProcess(manifests, folder.resolve("old"), "--spool", spool)
                        .installedIn(Path.of(lastRelease))
                        .env("HERMES_DATABASE", database)
                        .start();
                var next = new HermesProcess(manifests, folder.resolve("new"), "--spool", spool)
                        .env("HERMES_DATABASE", database);
                var traffic = new Traffic(List.of(old, next), 800, 100)) {
            traffic.awaitMore(1000);
            eventually()
                    .until(() -> target.requests().stream()
                            .anyMatch(request -> action(request).equals("away")));
            next.start();
            traffic.awaitMore(3000);
            assertThat(List.of(old, next))
                    .as("both deliver")
                    .allMatch(process -> process.get("/metrics")
                            .body()
                            .lines()
                            .anyMatch(line -> line.matches("hermes_attempts_total.*succeeded.* [1-9].*")));
            old.stop();
            outage = false;
            traffic.awaitMore(500);
            traffic.close();
            eventually()
                    .until(() -> next.count("pending") == 0 && calls(accepted).containsAll(owed(traffic)));

            assertThat(next.count("dead")).isZero();
            assertThat(next.count("succeeded"))
                    .as("the counters that both wrote")
                    .isEqualTo(accepted.stream()
                            .map(Target.Request::eventId)
                            .distinct()
                            .count());
        }
        assertEachCallKeptItsKey();
        assertChainsAndKeysKeptTheirOrder();
    }

    /** The old pod refuses {@code gather}, and so still has the route as it was before. */
    @Test
    void theLastReleaseRunsNoMemberOfAGroup() throws Exception {
        String lastRelease = System.getenv(LAST_RELEASE);
        assumeTrue(lastRelease != null, "set " + LAST_RELEASE + " to the folder of the last release's distribution");
        String route =
                "match: {collectors: [in]}, actions: [{name: send, executorRef: {name: out}, body: {text: '${size(events)}'}}]";
        Path before = Files.writeString(
                folder.resolve("before.yaml"),
                Yaml.OPEN_COLLECTOR + Yaml.http("out", target, "") + Yaml.route("pairs", route));
        String gathering = Yaml.OPEN_COLLECTOR + Yaml.route("pairs", route + ", gather: {maxSize: 2, atMost: 1h}");
        Path after =
                Files.writeString(folder.resolve("after.yaml"), gathering + Yaml.http("out", target, "suspend: true"));
        String database = Postgres.shared().newDatabase();
        try (var old = new HermesProcess(before, folder.resolve("old"))
                        .installedIn(Path.of(lastRelease))
                        .env("HERMES_DATABASE", database)
                        .start();
                var next = new HermesProcess(after, folder.resolve("new"))
                        .env("HERMES_DATABASE", database)
                        .start()) {
            for (String id : List.of("a", "b", "c")) {
                next.post("/hooks/in", "{\"id\": \"" + id + "\"}");
            }
            // Only the old pod claims for the executor, so it is the one that has put the group's action off.
            eventually()
                    .until(() -> next.api("/events/b").at("/deliveries/0/dueAt").isTextual());
            assertThat(old.count("pending")).isEqualTo(3);
            assertThat(target.requests()).isEmpty();

            Files.writeString(after, gathering + Yaml.http("out", target, ""));
            next.awaitCount("succeeded", 2);
            assertThat(target.requests()).extracting(Target.Request::text).containsExactly("2");
            assertThat(next.api("/events/c").at("/groups/0/state").asText()).isEqualTo("open");
        }
    }

    private String manifests() {
        var yaml = new StringBuilder(
                Traffic.COLLECTOR.replace("${payload.type}", "kind${payload.key % " + Route.values().length + "}"));
        int kind = 0;
        for (Route route : Route.values()) {
            yaml.append(route.yaml(kind++));
            route.actions.forEach(action -> yaml.append(Yaml.http(action, target, RETRY)));
        }
        return yaml.toString();
    }

    /** One call in ten fails, so that retries pass from one version to the other in both directions. */
    private Target.Answer answer(Target.Request request) {
        if (random.nextInt(10) == 0 || (outage && action(request).startsWith("away"))) {
            return Target.Answer.of(500);
        }
        accepted.add(request);
        return Target.Answer.of(200, "{\"saw\": \"" + request.eventId() + "\"}");
    }

    private void assertEachCallKeptItsKey() {
        Map<String, Set<String>> keys = target.requests().stream()
                .collect(groupingBy(
                        RollingUpgradeTest::call, mapping(request -> request.header("Idempotency-Key"), toSet())));
        assertThat(keys).allSatisfy((call, own) -> assertThat(own).as(call).hasSize(1));
        assertThat(Set.copyOf(keys.values()).size())
                .as("no two calls share a key")
                .isEqualTo(keys.size());
    }

    private void assertChainsAndKeysKeptTheirOrder() {
        // Ordered events of one key, or else one event, go through their actions one by one.
        Map<String, Integer> positions = new HashMap<>();
        for (Target.Request request : accepted) {
            String id = request.eventId();
            Route route = Route.of(id);
            int step = route.actions.indexOf(action(request));
            int position = route.ordered ? round(id) * route.actions.size() + step : step;
            Integer last = positions.put(route.ordered ? "key " + key(id) : id, position);
            assertThat(position - (last == null ? -1 : last)).as(call(request)).isBetween(0, 1);
            if (step > 0) {
                assertThat(request.text()).as("what the first action answered").isEqualTo(id);
            }
        }
    }

    private static Set<String> owed(Traffic traffic) {
        return traffic.acknowledged().stream()
                .flatMap(id -> Route.of(id).actions.stream().map(action -> action + ":" + id))
                .collect(toSet());
    }

    private static Set<String> calls(Queue<Target.Request> requests) {
        return requests.stream().map(RollingUpgradeTest::call).collect(toSet());
    }

    private static String call(Target.Request request) {
        return action(request) + ":" + request.eventId();
    }

    private static String action(Target.Request request) {
        return request.uri().getPath().substring(1);
    }

    private static int key(String eventId) {
        return Integer.parseInt(eventId.substring(0, eventId.indexOf('-')));
    }

    private static int round(String eventId) {
        return Integer.parseInt(eventId.substring(eventId.indexOf('-') + 1));
    }
}
