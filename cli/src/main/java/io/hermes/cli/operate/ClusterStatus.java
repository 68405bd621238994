package io.hermes.cli.operate;

import static io.hermes.cli.operate.Cells.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Output;
import io.hermes.cli.terminal.Table;
import io.hermes.crds.HermesRuntime;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The health of every runtime in a cluster, as each tells it. */
record ClusterStatus(List<Item> items) {
    private static final int AT_ONCE = 8;

    /**
     * One runtime. It has either a health or an error.
     *
     * @param error why it could not be asked, and what the operator last said of it
     */
    record Item(
            String namespace,
            String name,
            @Nullable JsonNode health,
            @Nullable String error) {
        String status() {
            return health == null ? "unreachable" : text(health, "status");
        }
    }

    /** A runtime that cannot be asked hides no other. */
    static ClusterStatus ask(List<HermesRuntime> runtimes, Function<HermesRuntime, JsonNode> health) {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            List<CompletableFuture<Item>> answers = runtimes.stream()
                    .map(runtime -> CompletableFuture.supplyAsync(() -> item(runtime, health), threads))
                    .toList();
            return new ClusterStatus(answers.stream()
                    .map(CompletableFuture::join)
                    .sorted(Comparator.comparing(Item::namespace).thenComparing(Item::name))
                    .toList());
        } finally {
            threads.shutdown();
        }
    }

    private static Item item(HermesRuntime runtime, Function<HermesRuntime, JsonNode> health) {
        ObjectMeta about = runtime.getMetadata();
        try {
            return new Item(about.getNamespace(), about.getName(), health.apply(runtime), null);
        } catch (CommandException e) {
            String recorded = Stream.ofNullable(runtime.getStatus())
                    .flatMap(status -> status.conditions().stream())
                    .filter(condition -> Set.of("Ready=False", "Degraded=True")
                            .contains(condition.getType() + "=" + condition.getStatus()))
                    .map(condition -> ". Its status says " + condition.getReason() + ": " + condition.getMessage())
                    .collect(Collectors.joining());
            return new Item(about.getNamespace(), about.getName(), null, e.getMessage() + recorded);
        }
    }

    /** Gives the exit code. */
    int print(Output output) {
        if (output.isJson()) {
            output.json(this);
        } else if (items.isEmpty()) {
            output.note("The cluster has no HermesRuntime.");
        } else {
            table().print(output.out());
            items.forEach(item -> printTroubles(output, item));
        }
        return items.stream().allMatch(item -> item.status().equals("ok")) ? 0 : 1;
    }

    private Table table() {
        Table table = new Table("NAMESPACE", "RUNTIME", "HEALTH", "BACKLOG", "OLDEST", "DEAD", "TROUBLE");
        for (Item item : items) {
            JsonNode health = requireNonNullElse(item.health(), MissingNode.getInstance());
            JsonNode backlog = health.path("backlog");
            table.row(
                    item.namespace(),
                    item.name(),
                    item.status(),
                    backlog.isObject() ? Cells.count(backlog.path("waiting").asLong()) : "",
                    Cells.age(backlog.path("oldestSeconds").asLong()),
                    backlog.isObject() ? Cells.count(backlog.path("deadLetters").asLong()) : "",
                    health.path("troubles")
                            .valueStream()
                            .map(trouble -> text(trouble, "reason"))
                            .distinct()
                            .collect(Collectors.joining(",")));
        }
        return table;
    }

    private static void printTroubles(Output output, Item item) {
        String runtime = item.namespace() + "/" + item.name() + ": ";
        JsonNode health = item.health();
        if (health == null) {
            output.line("");
            output.line(runtime + item.error());
        } else {
            health.path("troubles").forEach(trouble -> TroubleText.print(output, runtime, trouble));
        }
    }
}
