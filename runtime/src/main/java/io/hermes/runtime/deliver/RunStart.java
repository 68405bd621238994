package io.hermes.runtime.deliver;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Run;
import io.hermes.rules.manifest.Specs;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Runner;
import io.hermes.runtime.store.Runs;
import io.hermes.runtime.store.sql.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The call that starts a {@link Run}. The run is put on record first, so that no crash can leave one that nobody knows of. */
final class RunStart {
    private static final Outcome NOT_TRIED =
            Outcome.retry(CallResults.INTERRUPTED, "stopped, because its lease was cancelled or could not be renewed");

    private final Runner runner;
    private final ExecutorSpec spec;
    private final InFlightCall.Member member;
    private final DeliveryServices services;
    private volatile Input.@Nullable RunAdmitted admitted;

    RunStart(Runner runner, ExecutorSpec spec, InFlightCall.Member member, DeliveryServices services) {
        this.runner = runner;
        this.spec = spec;
        this.member = member;
        this.services = services;
    }

    /** The outcome is for the circuit breaker, and for the engine unless there is an {@link #input}. */
    CompletableFuture<List<Outcome>> begin() {
        return Executor.each(List.of(member.call()), call -> {
            Delivery delivery = member.held().delivery();
            Runner.Launch launch = runner.prepare(call, Run.idOf(delivery));
            return CompletableFuture.supplyAsync(() -> start(delivery, launch), services.threads());
        });
    }

    /** What the engine is told if the attempt has not ended: it goes on as a run, or has not begun. */
    Optional<Input> input() {
        return Optional.ofNullable(admitted);
    }

    private Outcome start(Delivery delivery, Runner.Launch launch) {
        try {
            String stored = Specs.tree(spec).toString();
            Run wanted = Run.of(
                    delivery,
                    launch.target(),
                    services.clock().millis(),
                    member.call().timeout());
            return services.runs()
                    .admit(delivery, wanted, stored, spec.concurrency())
                    .map(answer -> start(launch, answer, stored))
                    .orElse(NOT_TRIED);
        } catch (StoreException e) {
            return Outcome.retry(
                    CallResults.INTERRUPTED, "the store did not answer"); // That is not the target's fault.
        }
    }

    private Outcome start(Runner.Launch launch, Runs.Admitted answer, String stored) {
        Run run = answer.run();
        Run.Admission admission = answer.admission();
        services.openRuns().counted(run.task().executor(), answer.open());
        if (admission != Run.Admission.NEW && admission != Run.Admission.IN_DOUBT) {
            admitted = new Input.RunAdmitted(run, admission);
            return NOT_TRIED;
        }
        Runner.Launched launched = launch.start();
        switch (launched.effect()) {
            case STARTED -> services.runs().started(run.confirmedAs("Pending"), stored);
            case FOUND -> services.runs().confirm(run.confirmedAs("Pending"));
            case NONE -> {
                if (admission == Run.Admission.NEW) {
                    services.runs().forget(run);
                    services.openRuns().ended(run.task().executor());
                }
            }
            case UNKNOWN -> {}
        }
        if (launched.outcome().kind() == Outcome.Kind.SUCCEEDED) {
            admitted = new Input.RunAdmitted(run, admission);
        }
        return launched.outcome();
    }
}
