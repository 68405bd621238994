package io.hermes.operator.status;

import io.hermes.crds.report.ResourceReport;
import java.util.List;
import java.util.Optional;

/** Unfinished and dead deliveries. */
public record Counts(long backlog, long deadLetters) {
    /** Every pod counts the whole store, at a slightly different time. */
    static Optional<Counts> of(List<ResourceReport> reports) {
        return reports.stream()
                .map(report -> new Counts(report.backlog(), report.deadLetters()))
                .reduce((a, b) -> new Counts(Math.max(a.backlog, b.backlog), Math.max(a.deadLetters, b.deadLetters)));
    }
}
