package io.hermes.runtime.reload;

import io.hermes.rules.admit.Admission;
import io.hermes.rules.admit.Admitter;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.admit.Validation;
import io.hermes.rules.admit.Verdict;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.Manifest;
import io.hermes.rules.manifest.ManifestReader;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.config.Configuration;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches the sources and works out each new configuration. An invalid edit leaves the last good version in force. */
public final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final Sources sources;
    private final @Nullable String chosenRuntime;
    private final ManifestReader reader = new ManifestReader();
    private Map<ResourceId, Verdict> reported = Map.of();
    private final Admitter admitter = new Admitter();
    private List<String> seen = List.of();
    private List<String> loaded = List.of();
    private String runtime = "";
    private volatile Configuration current = Configuration.NONE;

    /** Without a chosen runtime, the manifests must speak of only one. */
    public Reloader(Sources sources, @Nullable String chosenRuntime) {
        this.sources = sources;
        this.chosenRuntime = chosenRuntime;
    }

    public Configuration current() {
        return current;
    }

    /** The name of the runtime whose resources were read. */
    public synchronized String runtime() {
        return runtime.isEmpty() ? "default" : ResourceName.parse(runtime).name();
    }

    /**
     * Reads the sources for the first time. There is no last good version yet, so a person at a terminal is shown the
     * mistakes at once; a pod runs what it can, and may have to wait for a matching pair.
     */
    public synchronized Optional<Configuration> load() throws IOException {
        seen = sources.fingerprint();
        return read(true);
    }

    /** Gives the new configuration if the files have changed, and have then held still since the last look. */
    public synchronized Optional<Configuration> poll() throws IOException {
        List<String> before = seen;
        seen = sources.fingerprint();
        return seen.equals(before) && !seen.equals(loaded) ? read(false) : Optional.empty();
    }

    private Optional<Configuration> read(boolean first) throws IOException {
        Sources.Snapshot snapshot = sources.read(reader).orElse(null);
        if (snapshot == null || (!first && !sources.fingerprint().equals(seen))) {
            return Optional.empty();
        }
        loaded = seen;
        boolean strict = first && snapshot.revision().isEmpty();
        Manifests manifests = ofThisRuntime(snapshot.manifests());
        Admission admission = admitter.admit(current.rules().resources(), manifests);
        report(manifests, admission, strict);

        // A file that does not parse just now may be the one that holds a Secret.
        boolean unsure = manifests.findings().stream()
                .anyMatch(finding -> !finding.resource().startsWith("Hermes"));
        Secrets read = manifests.secrets(admission.inForce().namespaces()).or(snapshot.otherSecrets());
        Secrets secrets = unsure ? read.or(current.secrets()) : read;
        Rules rules = current.rules().update(admission.inForce());
        Resources inForce = rules.resources();
        LOG.info(
                "loaded collectors: {}, routes: {}, executors: {}",
                inForce.collectors().size(),
                inForce.routes().size(),
                inForce.executors().size());
        return Optional.of(Configuration.of(snapshot.revision().orElse(0), rules, secrets));
    }

    /** Makes a configuration the current one, which is also what the next edit is judged against. */
    public void enforce(Configuration configuration) {
        current = configuration;
    }

    private Manifests ofThisRuntime(Manifests all) {
        if (runtime.isEmpty()) {
            Set<String> named = all.runtimes();
            if (chosenRuntime == null ? named.size() > 1 : !named.isEmpty() && !named.contains(chosenRuntime)) {
                throw new InvalidManifestsException("these manifests are for the runtimes " + String.join(", ", named)
                        + "; choose one with --runtime");
            }
            runtime = chosenRuntime != null
                    ? chosenRuntime
                    : named.stream().findFirst().orElse("");
        }
        return all.forRuntime(runtime);
    }

    /** Tells of each verdict once, so that what one team has left broken costs another's edit nothing. */
    private void report(Manifests manifests, Admission admission, boolean strict) {
        if (strict
                && !(manifests.findings().isEmpty()
                        && admission.verdicts().values().stream().allMatch(Verdict::accepted))) {
            List<Finding> findings = Validation.of(manifests, true);
            if (findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.error)) {
                throw new InvalidManifestsException(
                        findings.stream().map(Finding::toString).collect(Collectors.joining("\n")));
            }
        }
        manifests.findings().forEach(finding -> LOG.warn("{}", finding));
        for (Manifest manifest : manifests.manifests()) {
            Verdict verdict = admission.verdicts().get(manifest.id());
            if (verdict == null || verdict.equals(reported.get(manifest.id()))) {
                continue;
            }
            verdict.problems().stream()
                    .map(manifest::locate)
                    .filter(finding -> !manifests.findings().contains(finding))
                    .forEach(finding -> LOG.warn("{}", finding));
            verdict.unresolved()
                    .forEach(problem -> LOG.warn("{}", manifest.locate(problem).asWarning()));
            if (verdict.serving() == Verdict.Serving.LAST_GOOD) {
                LOG.warn("{} is invalid; its last good version stays in force", verdict.id());
            }
        }
        reported = admission.verdicts();
    }
}
