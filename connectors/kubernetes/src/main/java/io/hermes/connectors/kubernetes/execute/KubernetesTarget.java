package io.hermes.connectors.kubernetes.execute;

import io.hermes.connectors.kubernetes.Annotations;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.engine.Run;
import io.hermes.rules.event.MadeFrom;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Runner;
import io.hermes.runtime.execute.Workers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends objects to the API server. With {@code waitFor: Completion}, its {@link ObjectRunner} does so. */
final class KubernetesTarget implements Executor {
    private final KubernetesExecutor settings;
    private final ApiServer api;
    private final Workers workers;
    private final Troubles troubles;
    private final ObjectTemplates templates;
    private final ObjectSender sender;
    private final @Nullable ObjectRunner runner;

    KubernetesTarget(String name, KubernetesExecutor settings, ApiServer api) {
        this.settings = settings;
        this.api = api;
        workers = new Workers("kubernetes-" + name);
        troubles = new Troubles(api, workers);
        templates = new ObjectTemplates(settings);
        sender = new ObjectSender(settings, api, troubles);
        runner = settings.waitFor() == KubernetesExecutor.WaitFor.Completion
                ? new ObjectRunner(settings, api, troubles, this::prepare)
                : null;
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return Executor.each(calls, call -> {
            Runner.Launch launch = prepare(call, Run.idOf(call.idempotencyKey()));
            return workers.run(() -> launch.start().outcome());
        });
    }

    /** An object that others may own too gets no labels, which would make every event a change to it. */
    private Runner.Launch prepare(Call call, String id) {
        OutgoingObject rendered = templates.render(call.json(), call.scope(), id);
        Map<String, String> hidden = call.event().redact().isEmpty() ? Map.of() : Map.of(Annotations.REDACTED, "true");
        boolean creates = settings.operation() == KubernetesExecutor.Operation.Create;
        OutgoingObject object = (creates ? madeFor(call, rendered, id) : rendered).annotatedThroughout(hidden, creates);
        Address address = sender.address(object);
        return new Runner.Launch(address.target(), () -> sender.send(object, address, id));
    }

    /** Its origin is not worth the refusal of a template that takes no annotations. A hidden value is. */
    private static OutgoingObject madeFor(Call call, OutgoingObject rendered, String id) {
        OutgoingObject object = rendered.madeFor(call.ref(), call.route(), call.action(), id);
        var madeFrom =
                new MadeFrom(call.ref(), call.reads().sources(), call.reads().envelopeSize());
        var origin = Map.of(
                Annotations.HOPS, Integer.toString(call.event().hops() + 1), Annotations.MADE_FROM, madeFrom.text());
        return object.hasKnownSchema() ? object.annotatedThroughout(origin, true) : object.annotated(origin);
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.ofNullable(runner);
    }

    @Override
    public Optional<Trouble> trouble() {
        return troubles.current();
    }

    @Override
    public void close() {
        if (runner != null) {
            runner.close();
        }
        workers.close();
        api.close();
    }
}
