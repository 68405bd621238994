package io.hermes.runtime.health;

import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.match.Route;
import io.hermes.runtime.deliver.Load;
import io.hermes.runtime.observe.FailureRun;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Judges a runtime's health. It is a pure function of its readings. */
final class Judge {
    private static final long LONG_TRANSACTION_SECONDS = 300;

    private static final Duration GROUP_OVERDUE_AFTER = Duration.ofMinutes(1);

    private Judge() {}

    static Health health(Readings readings) {
        List<Finding> troubles = Stream.of(
                        store(readings),
                        inPods(readings),
                        RefusalTroubles.of(readings),
                        StrandedWork.of(readings),
                        overdueGroups(readings),
                        ExecutorTroubles.of(readings),
                        ConsentTroubles.of(readings),
                        longTransaction(readings))
                .flatMap(found -> found)
                .toList();
        if (readings.storeTrouble().isPresent()) {
            return new Health("down", troubles, readings.store(), null, null);
        }
        Load all = readings.backlogs().total();
        return new Health(
                troubles.isEmpty() ? "ok" : "degraded",
                troubles,
                readings.store(),
                new Health.Backlog(all.backlog(), all.oldestSeconds(readings.now()), all.deadLetters()),
                readings.rates().errorRate());
    }

    private static Stream<Finding> store(Readings readings) {
        return readings.storeTrouble().stream()
                .map(trouble -> readings.noticed(
                        ResourceId.RUNTIME,
                        readings.runtime(),
                        trouble.reason(),
                        trouble.message(),
                        trouble.reason().equals(Trouble.STORE_OWNED_BY_ANOTHER)
                                ? "Give this runtime a database of its own, or take the store over."
                                : "Check that the database is up, and that the URL and password that Hermes is given are current. It keeps trying.",
                        List.of()));
    }

    private static Stream<Finding> inPods(Readings readings) {
        return readings.runs(FailureRun.Sort.SEEN_IN_A_POD).entrySet().stream()
                .filter(seen -> !seen.getKey().reason().equals(PodTrouble.CIRCUIT_OPEN))
                .sorted(Comparator.comparing(seen -> seen.getKey().toString()))
                .map(seen -> readings.noticed(
                        seen.getKey().kind(),
                        seen.getKey().name(),
                        seen.getKey().reason(),
                        seen.getValue().detail(),
                        remedyInPod(seen.getKey().reason()),
                        List.of()));
    }

    private static String remedyInPod(String reason) {
        return switch (reason) {
            case PodTrouble.COMMITS_FAILING ->
                "Check the database's disk, locks and load, and that its password is current.";
            case PodTrouble.SPOOLING -> "They are delivered once the database takes them. Check its load.";
            case PodTrouble.NOT_SERVING -> "Correct its spec or its Secret.";
            default -> "Hermes tries again by itself once the cause is gone.";
        };
    }

    /** Groups are closed in the order of their deadlines, so one that is late holds up every route that gathers. */
    private static Stream<Finding> overdueGroups(Readings readings) {
        return readings.firstDueGroup().stream()
                .filter(due -> readings.storeTrouble().isEmpty()
                        && due.plus(GROUP_OVERDUE_AFTER).isBefore(readings.now()))
                .map(due -> readings.noticed(
                        ResourceId.RUNTIME,
                        readings.runtime(),
                        "GroupsOverdue",
                        "A group of gathered events has been due for more than a minute, so groups run or time out late.",
                        "Look for 'closing groups failed' in the pods' logs, and check the database's locks and load.",
                        readings.rules().rules().router().routes().stream()
                                .filter(Route::gathers)
                                .map(route -> new Finding.Resource(ResourceId.ROUTE, route.name()))
                                .toList()));
    }

    private static Stream<Finding> longTransaction(Readings readings) {
        return Stream.ofNullable(readings.store().oldestTransactionSeconds())
                .filter(seconds -> seconds > LONG_TRANSACTION_SECONDS)
                .map(seconds -> readings.noticed(
                        ResourceId.RUNTIME,
                        readings.runtime(),
                        "LongTransaction",
                        "A transaction in the database has been open for more than 5 minutes, which holds back vacuum.",
                        "Find it in pg_stat_activity, and end it.",
                        List.of()));
    }
}
