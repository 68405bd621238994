package io.hermes.e2e.cluster;

import static io.hermes.e2e.cluster.Cluster.NAMESPACE;
import static io.hermes.e2e.cluster.Cluster.SYSTEM;
import static io.hermes.e2e.cluster.Cluster.awaitPods;
import static io.hermes.e2e.cluster.Cluster.condition;
import static io.hermes.e2e.cluster.Cluster.patiently;
import static io.hermes.e2e.cluster.Cluster.resource;
import static io.hermes.e2e.cluster.Cluster.tryKubectl;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Times a team's route edit from the start of {@code kubectl apply} until it is Programmed, and prints a table. */
@Tag("timing")
class ProgrammingBenchmark extends InCluster {
    private static final int WARM_UP = 5;
    private static final int EDITS = 11;
    private static final int NAMESPACES = Integer.getInteger("hermes.e2e.namespaces", 100);
    private static final int ROUTES_EACH = 50;
    private static final String URL = "http://target.invalid";

    private final Team editing = new Team("team-0");

    @AfterEach
    void removeTeams() {
        if (System.getenv("KEEP") == null) {
            Team.removeAll();
        }
    }

    @Test
    @Timeout(value = 60, unit = TimeUnit.MINUTES)
    void routeEdits() {
        List<String> pods = awaitPods("default", 2);
        Team.admitAll();
        Team.submit(
                "apply", Stream.of(editing.manifest(true), editing.executor(URL, noise(16_000)), route(editing, 0)));
        editing.await("hermesroutes/route-0", "Ready");
        System.out.println(
                "| Routes | Mounted | Median | Slowest | Writes an edit | Operator's memory | A pod's memory | Load average |");
        measure(1);

        long writes = Installation.operatorWrites();
        long start = System.nanoTime();
        List<Team> teams = IntStream.range(0, NAMESPACES)
                .mapToObj(i -> new Team("team-" + i))
                .toList();
        Team.submit(
                "create",
                teams.stream()
                        .skip(1)
                        .flatMap(team -> Stream.of(team.manifest(true), team.executor(URL, noise(16_000)))));
        // One command for each team, since one for all would outlast a command's time limit.
        teams.parallelStream()
                .forEach(team -> Team.submit(
                        "create",
                        IntStream.range(team.equals(editing) ? 1 : 0, ROUTES_EACH)
                                .mapToObj(i -> route(team, i))));
        teams.forEach(team -> patiently()
                .atMost(Duration.ofMinutes(20))
                .pollInterval(Duration.ofSeconds(5))
                .pollDelay(Duration.ZERO)
                .until(() -> team.resource("hermesroutes")
                        .path("items")
                        .valueStream()
                        .allMatch(route -> isTrue(route, "Ready"))));
        String creation = "Creating them took %d s and %d writes."
                .formatted(
                        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start),
                        Installation.operatorWrites() - writes);
        measure(NAMESPACES * ROUTES_EACH);
        System.out.println(creation);
        assertThat(awaitPods("default", 2)).isEqualTo(pods);
    }

    private void measure(int routes) {
        IntStream.range(0, WARM_UP).forEach(edit -> edit());
        long writes = Installation.operatorWrites();
        long[] millis =
                IntStream.range(0, EDITS).mapToLong(edit -> edit()).sorted().toArray();
        System.out.printf(
                Locale.ROOT,
                "| %d | %d KiB | %d ms | %d ms | %.1f | %d MB | %d MB | %.1f |%n",
                routes,
                mountedBytes() / 1024,
                millis[EDITS / 2],
                millis[EDITS - 1],
                (Installation.operatorWrites() - writes) / (double) EDITS,
                residentMegabytes(SYSTEM, "hermes-operator"),
                residentMegabytes(NAMESPACE, "hermes-default"),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }

    private long edit() {
        long start = System.nanoTime();
        Team.submit("apply", Stream.of(route(editing, 0)));
        patiently()
                .pollInterval(Duration.ofMillis(50))
                .until(() -> isTrue(editing.resource("hermesroutes/route-0"), "Programmed"));
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    private static boolean isTrue(JsonNode resource, String type) {
        return condition(resource, type)
                .filter(found -> found.path("status").asText().equals("True"))
                .isPresent();
    }

    private static long mountedBytes() {
        return Long.parseLong(shell(NAMESPACE, "hermes-default", "cat /etc/hermes/* | wc -c"));
    }

    private static long residentMegabytes(String namespace, String deployment) {
        return Long.parseLong(shell(namespace, deployment, "grep VmRSS $(grep -l '^Name:.java' /proc/[0-9]*/status)"))
                / 1024;
    }

    /** Gives the digits that a command prints in a pod. */
    private static String shell(String namespace, String deployment, String command) {
        return tryKubectl(command, "-n " + namespace + " exec -i deployment/" + deployment + " -- sh")
                .output()
                .replaceAll("\\D", "");
    }

    /** Each is new, and too random for all of them to be compressed into one ConfigMap. */
    private static String route(Team team, int number) {
        return team.member("Route", "route-" + number, """
                match: {eventTypes: [order.paid], allOf: [{field: $.payload.shop, op: eq, value: "%s"}, {field: $.payload.amount, op: gt, value: 100}]},
                 actions: [{name: send, executorRef: {name: out}}]""".formatted(noise(256)));
    }

    private static String noise(int characters) {
        byte[] bytes = new byte[characters * 3 / 4];
        ThreadLocalRandom.current().nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }
}
