package io.hermes.runtime.health;

import com.google.common.collect.Maps;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.webhook.Refusal.Reason;
import io.hermes.runtime.observe.FailureRun;
import io.hermes.runtime.observe.FailureRun.Sort;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which refusals are trouble. Anyone can cause one, so a few stray requests are only listed. */
final class RefusalTroubles {
    private static final int IN_A_ROW = 3;
    private static final int MANY = 10;
    private static final Map<String, Reason> BY_LABEL = Maps.uniqueIndex(List.of(Reason.values()), Reason::label);

    private record Refused(Reason reason, FailureRun run) {}

    private RefusalTroubles() {}

    static Stream<Finding> of(Readings readings) {
        Map<String, List<Refused>> byCollector = new TreeMap<>();
        for (FailureRun.Key key : readings.runs(Sort.REFUSED).keySet()) {
            // A newer pod may know more reasons.
            Optional.ofNullable(BY_LABEL.get(key.reason()))
                    .flatMap(reason -> troubling(key.name(), reason, readings))
                    .ifPresent(refused -> byCollector
                            .computeIfAbsent(key.name(), name -> new ArrayList<>())
                            .add(refused));
        }
        return byCollector.entrySet().stream().map(each -> finding(each.getKey(), each.getValue(), readings));
    }

    private static Optional<Refused> troubling(String collector, Reason reason, Readings readings) {
        boolean ownFault = reason.status() == 503;
        boolean served = collector.isEmpty()
                ? ownFault
                : readings.rules().rules().collector(collector).isPresent();
        if (!served || reason == Reason.SHUTTING_DOWN) {
            return Optional.empty();
        }
        Function<Sort, Optional<FailureRun>> runs = sort -> Optional.ofNullable(
                readings.runs().get(new FailureRun.Key(sort, ResourceId.COLLECTOR, collector, reason.label())));
        Optional<FailureRun> lately = runs.apply(Sort.REFUSED_LATELY);
        boolean asScannersDo = reason == Reason.WRONG_METHOD
                || reason == Reason.ADDRESS_NOT_ALLOWED
                || reason == Reason.MISSING_CREDENTIALS;
        Optional<FailureRun> inARow = runs.apply(Sort.REFUSED_IN_A_ROW)
                .filter(run -> ownFault ? lately.isPresent() : run.count() >= (asScannersDo ? MANY : IN_A_ROW));
        return Stream.concat(inARow.stream(), lately.filter(run -> run.count() >= MANY).stream())
                .max(Comparator.comparingLong(FailureRun::count))
                .map(run -> new Refused(reason, run));
    }

    private static Finding finding(String collector, List<Refused> refusals, Readings readings) {
        refusals.sort(
                Comparator.comparingLong((Refused each) -> -each.run().count()).thenComparing(Refused::reason));
        String counts = refusals.stream()
                .map(each -> Words.count(each.run().count(), "request", "requests") + " for "
                        + each.reason().label() + " (HTTP " + each.reason().status() + ")")
                .collect(Collectors.joining(", "));
        return new Finding(
                collector.isEmpty() ? ResourceId.RUNTIME : ResourceId.COLLECTOR,
                collector.isEmpty() ? readings.runtime() : collector,
                refusals.stream().anyMatch(each -> each.reason().status() == 503) ? "Unavailable" : "Refusing",
                "It has refused " + counts + ".",
                Instant.ofEpochMilli(refusals.stream()
                        .mapToLong(each -> each.run().first())
                        .min()
                        .orElseThrow()),
                remedy(refusals.get(0).reason())
                        + " Refused requests are not stored, so their senders must send them again.",
                List.of());
    }

    private static String remedy(Reason reason) {
        return switch (reason) {
            case WRONG_CREDENTIALS -> "Compare the sender's secret with the collector's.";
            case MISSING_CREDENTIALS, MALFORMED_CREDENTIALS ->
                "Check that the sender has a secret set, and signs as webhook.verify.type expects.";
            case ADDRESS_NOT_ALLOWED ->
                "Add the sender's address to webhook.allowFrom, or its proxy's to the runtime's trustedProxies.";
            case WRONG_METHOD -> "If the sender is yours, add its method to webhook.methods.";
            case STALE_TIMESTAMP -> "Check the sender's clock.";
            case BODY_TOO_LARGE -> "Raise webhook.maxBodySize, or have the sender send less at once.";
            case KEY_HOST_UNAVAILABLE ->
                "Let the runtime reach the provider's key host. The runtime's log has the cause.";
            case STORE_UNAVAILABLE -> "Check the database.";
            case SECRET_UNAVAILABLE -> "Restore the collector's Secret, and check its decryption key if it has one.";
            case OVERLOADED, TOO_MANY_CONNECTIONS -> "Add pods, or give them more memory.";
            case RATE_LIMITED -> "Send less, or have the runtime's owner raise namespaces.limits.eventsPerSecond.";
            case BACKLOG_FULL ->
                "Let the namespace's deliveries drain, or have the runtime's owner raise namespaces.limits.backlog.";
            case INTERNAL_ERROR -> "The runtime's log has the cause.";
            default -> "The answer that the sender got says what to change.";
        };
    }
}
