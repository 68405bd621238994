package io.hermes.operator.runtime;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.report.Trouble;
import io.hermes.crds.runtime.RuntimeStatus;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.Storage;
import io.hermes.operator.report.Reports;
import io.hermes.operator.report.RuntimePods;
import io.hermes.operator.status.Admitted;
import io.hermes.operator.status.Findings;
import io.hermes.operator.status.MemberFinding;
import io.hermes.operator.status.Reason;
import io.hermes.operator.status.RuntimeFinding;
import io.hermes.operator.status.SpecVerdict;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reconciles one HermesRuntime, time after time: admit, apply, ask the pods, record status. */
final class Reconciliation {
    private static final RuntimeStatus NO_STATUS =
            new RuntimeStatus(-1, null, List.of(), null, null, 0, 0, null, null, null);
    private static final Duration AT_REST = Duration.ofSeconds(10);
    private static final long SOONEST_MILLIS = 100;
    private static final long LATEST_MILLIS = 2000;

    private final RuntimeReconciler.Parts parts;
    private final Caches caches;
    private final Prerequisites prerequisites;
    private final Rollout rollout;
    private final Versions versions;
    private final Mounts mounts;
    private final MountRefresher refresher;
    private final Reports reports;
    private final AttachedTokens tokens;

    /** What the members' findings were last made from. */
    private List<Object> published = List.of();

    Reconciliation(RuntimeReconciler.Parts parts, KubernetesClient client, Caches caches) {
        this.parts = parts;
        this.caches = caches;
        var applier = new Applier(client, caches);
        rollout = new Rollout(client, caches, applier, parts.image());
        prerequisites = new Prerequisites(client);
        versions = new Versions(parts.gates(), prerequisites, rollout);
        mounts = new Mounts(caches, applier, parts.clock());
        refresher = new MountRefresher(client, parts.clock());
        tokens = new AttachedTokens(client, caches, parts.clock());
        reports = new Reports(parts.reportClient(), parts.clock());
    }

    /** Runs once, and says when to run again if nothing changes meanwhile. */
    Duration run(HermesRuntime runtime) {
        var names = new Names(runtime);
        Versions.Choice choice = versions.apply(runtime, mounts.config(names));
        Admitted admitted = mounts.admit(names, caches.proposal(names, choice.serving(), mounts.config(names)));
        Optional<Trouble> unmounted = choice.serving() == null ? Optional.empty() : mount(names, admitted);

        MountedConfig config = mounts.config(names);
        RuntimePods runtimePods = reports.gather(caches.pods(names), mounts.viewerToken(names), config.revision());
        refresher.remind(names, runtimePods, config.revision());
        if (reports.awaitsFirstAnswer()) {
            return Duration.ofMillis(LATEST_MILLIS);
        }

        Trouble blocked = Optional.ofNullable(choice.blocked())
                .or(() -> unmounted)
                .or(() -> rollout.replicaFailure(names).map(Reason.ApplyFailed::because))
                .orElse(null);
        var finding = new RuntimeFinding(
                admitted.runtime(choice.specVerdict()), names, choice.workload(), blocked, config, runtimePods);
        if (choice.workload() != null && choice.workload().storage() == Storage.MIGRATING && finding.isRolledOut()) {
            rollout.finishMigration(names);
        }
        publish(finding, admitted);
        record(finding);
        return pause(runtimePods, config);
    }

    private Optional<Trouble> mount(Names names, Admitted admitted) {
        try {
            boolean written = mounts.write(names, tokens.provide(names, admitted.attached()));
            if (prerequisites.databaseChanged() || written) {
                refresher.afterWrite(names, caches.pods(names));
            }
            return Optional.empty();
        } catch (KubernetesClientException | NameTakenException e) {
            return Optional.of(Failures.trouble(e));
        }
    }

    private void publish(RuntimeFinding finding, Admitted admitted) {
        Map<String, Trouble> troubles = tokens.troubles();
        List<Object> inputs = List.of(admitted, finding.runtimePods(), troubles);
        if (inputs.equals(published)) {
            return;
        }
        Map<Findings.Member, MemberFinding> findings = new HashMap<>();
        for (SpecVerdict verdict : admitted.members()) {
            var member = Findings.Member.of(verdict.resource());
            findings.put(
                    member,
                    MemberFinding.of(
                            verdict,
                            finding.names(),
                            finding.config(),
                            finding.runtimePods(),
                            troubles.get(member.namespace())));
        }
        parts.findings().publish(ResourceID.fromResource(finding.names().owner()), findings);
        published = inputs;
    }

    private void record(RuntimeFinding finding) {
        HermesRuntime runtime = finding.names().owner();
        RuntimeStatus before = requireNonNullElse(runtime.getStatus(), NO_STATUS);
        // Counters that are held back go out with a later run.
        var unused = parts.statusWriter()
                .write(runtime, before, finding.status(before, parts.clock().instant()));
    }

    /** Pods do not call the operator, so it asks: often just after a change, and less so as the change ages. */
    private Duration pause(RuntimePods runtimePods, MountedConfig config) {
        if (runtimePods.hasLoaded(config.revision())) {
            return AT_REST;
        }
        long age = parts.clock().millis() - config.revision();
        return Duration.ofMillis(Math.max(SOONEST_MILLIS, Math.min(age / 8, LATEST_MILLIS)));
    }
}
