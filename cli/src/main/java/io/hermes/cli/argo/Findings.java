package io.hermes.cli.argo;

import io.hermes.rules.manifest.Finding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What there is to say about one part of the input, each thing once. */
final class Findings {
    private final Set<Finding> all = new LinkedHashSet<>();

    void add(Finding finding) {
        all.add(finding);
    }

    void addAll(Findings others) {
        all.addAll(others.all);
    }

    List<Finding> all() {
        return List.copyOf(all);
    }

    List<Finding> errors() {
        return all.stream()
                .filter(finding -> finding.severity() == Finding.Severity.error)
                .toList();
    }
}
