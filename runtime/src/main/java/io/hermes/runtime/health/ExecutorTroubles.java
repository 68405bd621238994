package io.hermes.runtime.health;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.runtime.deliver.Load;
import io.hermes.runtime.observe.FailureRun;
import io.hermes.runtime.observe.FailureRun.Sort;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the executors whose target fails, whose backlog does not move, or that have dead letters. */
final class ExecutorTroubles {
    private static final int FAILURES_IN_A_ROW = 3;
    private static final Duration BLIP = Duration.ofMinutes(1);
    private static final double HIGH_ERROR_RATE = 0.25;
    private static final Duration LONG_WAIT = Duration.ofMinutes(5);

    private final Readings readings;
    private final String name;
    private final Load load;

    private ExecutorTroubles(Readings readings, String name) {
        this.readings = readings;
        this.name = name;
        load = readings.backlogs().of(name);
    }

    static Stream<Finding> of(Readings readings) {
        Set<String> names = new TreeSet<>(readings.backlogs().executors().keySet());
        readings.runs().keySet().stream()
                .filter(key -> key.kind().equals(ResourceId.EXECUTOR))
                .forEach(key -> names.add(key.name()));
        List<ExecutorTroubles> executors =
                names.stream().map(name -> new ExecutorTroubles(readings, name)).toList();
        return Stream.concat(
                executors.stream().flatMap(each -> each.inCalls().stream()),
                executors.stream().flatMap(each -> each.deadLetters().stream()));
    }

    /** Whether an executor's failures still matter: work waits for it or died, or it has just gone to a fallback. */
    static boolean hasWork(Readings readings, String name) {
        var executor = new ExecutorTroubles(readings, name);
        return executor.isInForce()
                && (executor.load.backlog() + executor.load.deadLetters() > 0 || executor.fallsBack());
    }

    private boolean isInForce() {
        return readings.rules().rules().executor(name).isPresent();
    }

    private boolean fallsBack() {
        boolean failsNow = circuit().isPresent()
                || run(Sort.FAILED_IN_A_ROW, "")
                        .filter(run -> isWithin(LONG_WAIT, run.last()))
                        .isPresent();
        return failsNow
                && readings.rules().rules().router().routes().stream()
                        .anyMatch(route -> route.actions().stream()
                                .anyMatch(action -> action.spec().fallback() != null
                                        && route.executorOf(action).equals(name)));
    }

    /** Each of these explains those after it, so only the first is told. */
    private Optional<Finding> inCalls() {
        return isInForce() ? failing().or(this::failingOften).or(this::oldBacklog) : Optional.empty();
    }

    private Optional<Finding> failing() {
        if (!hasWork(readings, name)) {
            return Optional.empty();
        }
        Optional<FailureRun> inARow = run(Sort.FAILED_IN_A_ROW, "");
        Optional<FailureRun> circuit = circuit().filter(open -> load.backlog() > 0 || inARow.isPresent());
        return inARow.filter(this::isNoBlip)
                .or(() -> circuit.map(inARow::orElse))
                .map(run -> {
                    String calls = inARow.isPresent()
                            ? Words.count(run.count(), "attempt has", "attempts in a row have") + " failed."
                            : "Calls fail in one of the pods.";
                    String open = circuit.isPresent() ? " The circuit is open, so deliveries use up no retries." : "";
                    return finding(
                            circuit.isPresent() ? PodTrouble.CIRCUIT_OPEN : Finding.FAILING,
                            calls + lastFailure(run) + open,
                            run,
                            remedy(run) + " " + seeCauses());
                });
    }

    /** A call whose template fails never reaches the target. */
    private static String remedy(FailureRun failures) {
        return failures.detail().startsWith(CallResult.TEMPLATE_FAILED)
                ? "Correct the template, in the action or the executor."
                : "Mend the target, or correct the action or the executor.";
    }

    private boolean isNoBlip(FailureRun failures) {
        boolean stillWaits = load.oldestArrival()
                .filter(arrival -> arrival.toEpochMilli() <= failures.last())
                .isPresent();
        return failures.count() >= FAILURES_IN_A_ROW || (stillWaits && !isWithin(BLIP, failures.first()));
    }

    /** Failures that all came before the successes are an outage that has ended. */
    private Optional<Finding> failingOften() {
        double share = readings.rates().errorRate(name);
        return run(Sort.FAILED_LATELY, "")
                .filter(run -> share > HIGH_ERROR_RATE
                        && run.count() >= FAILURES_IN_A_ROW
                        && readings.rates().succeededBefore(name, run.last()))
                .map(run -> finding(
                        "FailingOften",
                        Math.round(share * 100) + "% of the last minute's attempts failed." + lastFailure(run),
                        run,
                        seeCauses()));
    }

    private Optional<Finding> oldBacklog() {
        ExecutorSpec spec = readings.rules().rules().executor(name).orElseThrow();
        String remedy = spec.suspend()
                ? "It is suspended: remove spec.suspend."
                : spec.queue() != null
                        ? "Start its consumers, or add more."
                        : "Raise its concurrency or rateLimit, or make the target faster.";
        return load.oldestDue()
                .filter(due -> !isWithin(LONG_WAIT, due.toEpochMilli()))
                .map(due -> readings.noticed(
                        ResourceId.EXECUTOR,
                        name,
                        "BacklogOld",
                        Words.count(load.backlog(), "delivery waits", "deliveries wait")
                                + ", and the first in line has been due for more than 5 minutes.",
                        remedy,
                        routes(EventStatus.PENDING)));
    }

    private Optional<Finding> deadLetters() {
        return load.deadLetters() == 0
                ? Optional.empty()
                : Optional.of(readings.noticed(
                        ResourceId.EXECUTOR,
                        name,
                        "DeadLetters",
                        Words.count(load.deadLetters(), "dead letter waits", "dead letters wait") + " for a person.",
                        "See why with `hermes events --group-by cause --executor %s`, then replay or cancel them."
                                .formatted(name),
                        routes(EventStatus.DEAD)));
    }

    private Finding finding(String reason, String message, FailureRun failures, String remedy) {
        return new Finding(
                ResourceId.EXECUTOR,
                name,
                reason,
                message,
                Instant.ofEpochMilli(failures.first()),
                remedy,
                routes(EventStatus.PENDING));
    }

    private static String lastFailure(FailureRun failures) {
        return " The last failure was " + failures.detail() + ".";
    }

    private String seeCauses() {
        return "See the causes with `hermes events --group-by cause --status pending,dead --executor %s`."
                .formatted(name);
    }

    private List<Finding.Resource> routes(EventStatus status) {
        return readings.backlogs().groups().keySet().stream()
                .filter(group ->
                        group.task().executor().equals(name) && group.state().status() == status)
                .map(group -> group.task().route())
                .distinct()
                .sorted()
                .map(route -> new Finding.Resource(ResourceId.ROUTE, route))
                .toList();
    }

    private Optional<FailureRun> circuit() {
        return run(Sort.SEEN_IN_A_POD, PodTrouble.CIRCUIT_OPEN);
    }

    private Optional<FailureRun> run(Sort sort, String reason) {
        return Optional.ofNullable(readings.runs().get(new FailureRun.Key(sort, ResourceId.EXECUTOR, name, reason)));
    }

    private boolean isWithin(Duration time, long at) {
        return readings.now().toEpochMilli() - at <= time.toMillis();
    }
}
