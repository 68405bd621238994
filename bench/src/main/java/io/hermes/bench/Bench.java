package io.hermes.bench;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs scenarios, alternating between the runs of each, and prints medians, ratios and which goals are met. */
@Command(
        name = "bench/run",
        description = {
            "Measures Hermes beside its peers. Exits with 1 when an event was lost.",
            "JAVA_OPTS goes to Hermes alone. Logs, plots and results.jsonl are kept in bench/target/runs.",
            "POSTGRES_HOME names a PostgreSQL to use in place of the one from Maven, which lacks LZ4.",
            "OTHER_HERMES names the distribution that runs beside this one. The default is the last release.",
            "'bench/run jmh', 'web', 'kinds' and 'admin' time single parts."
        })
public final class Bench implements Callable<Integer> {
    @Parameters(
            paramLabel = "SCENARIO",
            description = "From bench/scenarios.yaml, or goals for the main ones, or all. Default: distant.")
    private List<String> names = List.of("distant");

    @Option(names = "--list", description = "Lists the scenarios.")
    private boolean list;

    @Option(names = "--rounds", description = "How often each run is made. Default: 3.")
    private int rounds = 3;

    @Option(names = "--seconds", description = "How long to measure.")
    private @Nullable Integer seconds;

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "How long to run before measuring.")
    private @Nullable Integer warmUp;

    @Option(names = "--only", paramLabel = "RUN", split = ",", description = "Leaves out the other runs.")
    private List<String> only = List.of();

    @Option(names = "--set", paramLabel = "FIELD=VALUE", split = ",", description = "Overrides fields of every job.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    @Option(names = "--statements", description = "Prints PostgreSQL's costliest statements after each run.")
    private boolean statements;

    @Option(names = "--help", usageHelp = true, description = "Prints this text.")
    boolean help;

    private final Map<Integer, Server> servers = new HashMap<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Scenarios scenarios = new Scenarios(Project.root().resolve("bench/scenarios.yaml"));
        if (list) {
            scenarios.names().forEach(name -> System.out.printf("%-18s%s%n", name, scenarios.about(name)));
            return 0;
        }
        overrides.computeIfAbsent("seconds", field -> Objects.toString(seconds, null));
        overrides.computeIfAbsent("warmUp", field -> Objects.toString(warmUp, null));
        Map<String, Map<String, Job>> chosen = new LinkedHashMap<>();
        for (String name : scenarios.choose(names)) {
            Map<String, Job> runs = scenarios.runs(name, overrides);
            runs.keySet().removeIf(run -> !only.isEmpty() && !only.contains(run));
            chosen.put(name, runs);
        }
        boolean lost = false;
        List<String> verdicts = new ArrayList<>();
        for (String name : chosen.keySet()) {
            System.out.printf("%n## %s: %s%n%n", name, scenarios.about(name));
            Table<Integer, String, List<Result>> results = run(name, Objects.requireNonNull(chosen.get(name)));
            report(name, results, scenarios.baseline(name));
            lost |= results.values().stream().flatMap(List::stream).anyMatch(result -> result.get(Figure.LOST) > 0);
            scenarios.goals(name).forEach(goal -> verdicts.add(goal.judge(results)));
        }
        if (!verdicts.isEmpty()) {
            System.out.printf("## Goals%n%n%s%n%s%n", Goal.HEAD, String.join("\n", verdicts));
        }
        return lost ? 1 : 0;
    }

    private static void report(String scenario, Table<Integer, String, List<Result>> results, Optional<String> baseline)
            throws IOException {
        results.rowMap()
                .forEach((rate, runs) -> System.out.printf(
                        "%s%n%n%s%n",
                        rate == 0 ? "Flat out:" : "At " + rate + " a second:", Report.of(runs, baseline)));
        if (results.rowKeySet().size() > 2) {
            LatencyPlot.write(results, Workspace.fresh(scenario).resolve("latency.png"));
        }
    }

    /** Starts one for each size of shared_buffers, which lasts until the process ends. */
    private Server server(int bufferMegabytes) throws SQLException {
        Server server = servers.get(bufferMegabytes);
        if (server == null) {
            server = new Server(bufferMegabytes);
            System.out.printf("%s%n%n", server.describe());
            server.makeWalFiles();
            servers.put(bufferMegabytes, server);
        }
        return server;
    }

    /** Gives the rounds by rate and run. */
    private Table<Integer, String, List<Result>> run(String scenario, Map<String, Job> runs) throws Exception {
        Table<Integer, String, List<Result>> results = HashBasedTable.create();
        for (int round = 1; round <= rounds; round++) {
            for (var run : runs.entrySet()) {
                Path folder = Workspace.fresh(scenario + "-" + run.getKey() + "-" + round);
                try (Server.Database database = server(run.getValue().bufferMegabytes())
                        .newDatabase(Duration.ofMillis(run.getValue().databaseMillis()))) {
                    for (var measured :
                            Trial.of(run.getValue(), database, folder).run().entrySet()) {
                        int rate = measured.getKey();
                        Result result = measured.getValue();
                        results.row(rate)
                                .computeIfAbsent(run.getKey(), name -> new ArrayList<>())
                                .add(result);
                        Workspace.keep(Map.of(
                                "scenario",
                                scenario,
                                "run",
                                run.getKey(),
                                "rate",
                                rate,
                                "job",
                                run.getValue(),
                                "result",
                                result));
                        System.err.printf("round %d, %s: %s%n", round, run.getKey(), result.summary());
                    }
                    if (statements) {
                        database.costliestStatements().forEach(System.err::println);
                    }
                }
            }
        }
        return results;
    }
}
