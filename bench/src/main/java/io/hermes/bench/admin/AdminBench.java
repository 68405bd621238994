package io.hermes.bench.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.Quantiles;
import io.hermes.bench.Cleanup;
import io.hermes.bench.Workspace;
import io.hermes.bench.admin.FilledRuntime.Bodies;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Target;
import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times every query of the console and the commands on a small and on a large store, and then intake while all the large
 * store's dead letters are replayed. Its optional argument is the large store's number of events. After the
 * argument {@code search}, it times a text search of events of 1 KB instead.
 */
public final class AdminBench {
    private static final int SMALL = 20_000;
    private static final int WARM_UP_ROUNDS = 15;
    private static final int ROUNDS = 15;
    private static final int INTAKE_RATE = 1000;
    private static final long SETTLE_MILLIS = 15_000;

    /** A path to get, or a path and the JSON to post. */
    private static final List<String> QUERIES = List.of(
            "/stats",
            "/series?window=7d",
            "/map",
            "/jobs",
            "/report",
            "/events",
            "/events?order=oldest",
            "/events?until=3d",
            "/events?since=4d&until=3d&type=team1.*",
            "/events?id=" + FilledRuntime.KNOWN_ID,
            "/events?id=absent",
            "/events?key=customer-400",
            "/events?collector=in",
            "/events?type=legacy.order",
            "/events?type=absent",
            "/events?source=absent",
            "/events?route=team2",
            "/events?executor=team2",
            "/events?reason=Timeout",
            "/events?status=succeeded",
            "/events?status=pending",
            "/events?status=unmatched",
            "/events?status=undecodable",
            "/events?status=dead",
            "/events?status=dead&executor=team1&reason=Timeout",
            "/events?status=dead&type=absent",
            "/events/" + FilledRuntime.KNOWN_ID,
            "/groups?by=cause",
            "/groups?by=type&status=unmatched",
            "/groups?by=status&since=5d",
            "/explain {'event': '" + FilledRuntime.KNOWN_ID + "'}",
            "/diff {'manifests': '', 'prune': true, 'limit': 200}",
            "/replays {'dryRun': true, 'filter': {}}",
            "/replays {'dryRun': true, 'filter': {'route': 'team1', 'executor': 'team1', 'reason': 'Timeout'}}");

    private AdminBench() {}

    public static void main(String[] args) throws IOException, SQLException, InterruptedException {
        boolean search = args.length > 0 && args[0].equals("search");
        int events = args.length > (search ? 1 : 0)
                ? Integer.parseInt(args[args.length - 1])
                : search ? 1_000_000 : 2_000_000;
        Postgres postgres =
                Cleanup.atExit(new Postgres(Map.of("shared_buffers", "1GB", "max_wal_size", "8GB", "fsync", "on")));
        if (search) {
            search(postgres, events);
        } else {
            queries(postgres, events);
        }
    }

    private static void search(Postgres postgres, int events) throws IOException, SQLException, InterruptedException {
        try (Target target = new Target();
                HermesProcess hermes = FilledRuntime.start(postgres.newDatabase(), target, events, Bodies.ORDERS)) {
            System.out.println("Filled: " + hermes.api("/stats"));
            TextSearch.measure(hermes, postgres.process());
        }
    }

    private static void queries(Postgres postgres, int events) throws IOException, SQLException, InterruptedException {
        try (Target target = new Target();
                HermesProcess small = FilledRuntime.start(postgres.newDatabase(), target, SMALL, Bodies.SHORT);
                HermesProcess large = FilledRuntime.start(postgres.newDatabase(), target, events, Bodies.SHORT)) {
            System.out.println("Filled: " + large.api("/stats"));
            compare(small, large);
            Commands.compare(small, large, Workspace.fresh("commands").resolve("output.log"));
            small.stop();
            replay(large);
        }
    }

    /** The two stores take turns, so that the machine's moods fall on both. */
    private static void compare(Endpoints small, Endpoints large) {
        double[][][] millis = new double[QUERIES.size()][2][ROUNDS];
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (int query = 0; query < QUERIES.size(); query++) {
                millis[query][0][Math.max(0, round)] = time(small, QUERIES.get(query));
                millis[query][1][Math.max(0, round)] = time(large, QUERIES.get(query));
            }
        }
        System.out.println("small ms  large ms  ratio  query");
        for (int query = 0; query < QUERIES.size(); query++) {
            double few = Quantiles.median().compute(millis[query][0]);
            double many = Quantiles.median().compute(millis[query][1]);
            System.out.printf(Locale.ROOT, "%8.1f  %8.1f  %5.2f  %s%n", few, many, many / few, QUERIES.get(query));
        }
    }

    private static double time(Endpoints hermes, String query) {
        String[] pathAndBody = query.replace('\'', '"').split(" ", 2);
        long start = System.nanoTime();
        JsonNode answer = pathAndBody.length == 1 ? hermes.api(query) : hermes.api(pathAndBody[0], pathAndBody[1]);
        if (answer.has("detail")) {
            throw new IllegalStateException(query + ": " + answer);
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static void replay(Endpoints hermes) throws InterruptedException {
        try (var sender = new SteadySender(URI.create(hermes.url() + "/hooks/in"), INTAKE_RATE)) {
            Thread.sleep(SETTLE_MILLIS);
            sender.report("warming up");
            Thread.sleep(SETTLE_MILLIS);
            sender.report("before the replay");

            long start = System.nanoTime();
            String job = "/jobs/"
                    + hermes.api("/replays", "{\"filter\": {}}").path("id").asText();
            while (hermes.api(job).path("state").asText().equals("running")) {
                Thread.sleep(500);
            }
            sender.report("during the replay");
            System.out.printf(
                    Locale.ROOT,
                    "Replayed %s in %.0f s; now %s%n",
                    hermes.api(job).path("changed"),
                    (System.nanoTime() - start) / 1e9,
                    hermes.api("/stats"));
        }
    }
}
