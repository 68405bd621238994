package io.hermes.cli.rules;

import io.hermes.cli.terminal.CommandException;
import io.hermes.cli.terminal.Output;
import io.hermes.cli.terminal.Plural;
import io.hermes.rules.admit.Validation;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that a command reads its rules from. */
final class ManifestPaths {
    private ManifestPaths() {}

    /** Reads them. A path that does not exist is a wrong call. */
    static Manifests load(List<Path> paths) {
        for (Path path : paths) {
            if (!path.toString().equals("-") && !Files.exists(path)) {
                throw CommandException.wrongCall("there is no file or folder " + path);
            }
        }
        return Manifests.load(paths, System.in);
    }

    /**
     * The resources of one runtime, which must be valid. They may refer to others that are kept elsewhere.
     *
     * @throws CommandException after printing the mistakes, if there are any
     */
    static Resources valid(Output output, Manifests manifests, @Nullable String runtime) {
        List<Finding> findings = Validation.of(manifests, true);
        if (errors(findings) > 0) {
            findings.forEach(finding -> output.note(finding.toString()));
            throw CommandException.failure("the manifests have " + Plural.of(errors(findings), "error"));
        }
        Set<String> runtimes = manifests.runtimes();
        if (runtimes.isEmpty()) {
            throw CommandException.wrongCall("these paths hold no Hermes resources");
        }
        if (runtime == null ? runtimes.size() > 1 : !runtimes.contains(runtime)) {
            throw CommandException.wrongCall("choose a runtime with --runtime: " + String.join(", ", runtimes));
        }
        Resources chosen = manifests
                .forRuntime(runtime == null ? runtimes.iterator().next() : runtime)
                .resources();
        if (chosen.all().stream().map(ResourceId::of).distinct().count()
                < chosen.all().size()) {
            throw CommandException.wrongCall("a name is used in several namespaces; give the files of one");
        }
        return chosen;
    }

    static long errors(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity() == Finding.Severity.error)
                .count();
    }
}
