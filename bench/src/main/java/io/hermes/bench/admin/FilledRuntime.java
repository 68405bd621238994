package io.hermes.bench.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.hermes.bench.Workspace;
import io.hermes.runtime.store.Flow;
import io.hermes.runtime.store.Refs;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Starts a runtime and fills its store by SQL, which takes a minute where intake would take several. */
final class FilledRuntime {
    /** A dead letter that can be found by its id. */
    static final String KNOWN_ID = "event-10000";

    /** The number in the body of the 300th event, where bodies are orders. */
    static final String KNOWN_ORDER = "SO-70000300";

    /** Orders have 1 KB of JSON, with escapes. */
    enum Bodies {
        SHORT,
        ORDERS
    }

    private static final int TYPES = 20;
    private static final int ROUTES = 4;

    private FilledRuntime() {}

    static HermesProcess start(String database, Target target, int events, Bodies bodies)
            throws IOException, SQLException {
        Path folder = Workspace.fresh("admin-" + events);
        StringBuilder yaml =
                new StringBuilder(Yaml.OPEN_COLLECTOR + route("legacy") + Yaml.http("legacy", target, "suspend: true"));
        for (int i = 0; i < ROUTES; i++) {
            yaml.append(route("team" + i)).append(Yaml.http("team" + i, target, ""));
        }
        var hermes = new HermesProcess(
                        Files.writeString(folder.resolve("rules.yaml"), yaml), folder, "--database", database)
                .env("JAVA_OPTS", System.getenv().getOrDefault("JAVA_OPTS", ""));
        try (Connection connection = DriverManager.getConnection(database)) {
            hermes.start();
            fill(connection, events, bodies);
            if (hermes.count("dead") != (events - 200) / 50 || hermes.count("pending") != 200) {
                throw new IllegalStateException("fill.sql no longer fits the store: " + hermes.api("/stats"));
            }
            return hermes;
        } catch (IOException | SQLException | RuntimeException e) {
            hermes.close();
            throw e;
        }
    }

    private static String route(String name) {
        return Yaml.route(
                name,
                "match: {eventTypes: ['%s.*']}, actions: [{name: send, executorRef: {name: %s}}]"
                        .formatted(name, name));
    }

    private static void fill(Connection connection, int events, Bodies bodies) throws IOException, SQLException {
        try (Statement sql = connection.createStatement()) {
            sql.execute("CREATE TEMPORARY TABLE size AS SELECT " + events + "::bigint AS events, "
                    + (bodies == Bodies.ORDERS) + " AS orders");
            sql.execute("CREATE TEMPORARY TABLE flows (kind bigint, flow bigint, outcome text, route text, type text)");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO flows VALUES (?, ?, ?, ?, ?)")) {
                int kind = 0;
                for (Flow flow : flows()) {
                    insert.setLong(1, kind++);
                    insert.setLong(2, flow.id());
                    insert.setString(3, flow.outcome().stored());
                    insert.setString(4, String.join(",", flow.routes()));
                    insert.setString(5, flow.type());
                    insert.execute();
                }
            }
            // Rows must lie in the order of their arrival, which a merge join would change.
            sql.execute("SET enable_mergejoin = off; SET jit = off; ANALYZE size, flows");
            sql.execute(Resources.toString(Resources.getResource(FilledRuntime.class, "fill.sql"), UTF_8));
            sql.execute("UPDATE hermes_events SET identity = '%s' WHERE identity = md5('10000')::uuid"
                    .formatted(Refs.firstIdentity(KNOWN_ID)));
            sql.execute("VACUUM ANALYZE");
            sql.execute("CHECKPOINT");
        }
    }

    /** In the order of their kinds in fill.sql. */
    private static List<Flow> flows() {
        List<Flow> flows = new ArrayList<>();
        for (int i = 0; i < TYPES; i++) {
            flows.add(routed("team" + i % ROUTES, "type" + i));
        }
        for (int i = 0; i < TYPES; i++) {
            flows.add(new Flow(Flow.Outcome.UNMATCHED, "in", List.of(), List.of(), "stray.type" + i));
        }
        flows.add(routed("legacy", "order"));
        return flows;
    }

    private static Flow routed(String route, String type) {
        return new Flow(Flow.Outcome.ROUTED, "in", List.of(route), List.of(route), route + "." + type);
    }
}
