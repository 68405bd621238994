package io.hermes.connectors.kubernetes.execute;

import com.google.common.base.Ascii;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.connectors.kubernetes.ApiResource;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.connectors.kubernetes.Need;
import io.hermes.connectors.kubernetes.UnusableException;
import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.rules.engine.Run;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Runner;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Follows objects to their ends. It deletes only those that it has created. */
final class ObjectRunner implements Runner, AutoCloseable {
    private final KubernetesExecutor settings;
    private final ApiServer api;
    private final ApiRequests requests;
    private final Troubles troubles;
    private final BiFunction<Call, String, Launch> launches;
    private final Completion completion;
    private final RunWatches watches;

    ObjectRunner(
            KubernetesExecutor settings, ApiServer api, Troubles troubles, BiFunction<Call, String, Launch> launches) {
        this.settings = settings;
        this.api = api;
        this.troubles = troubles;
        this.launches = launches;
        requests = new ApiRequests(api);
        completion = new Completion(settings);
        watches = new RunWatches(api, completion);
    }

    @Override
    public Launch prepare(Call call, String id) {
        return launches.apply(call, id);
    }

    @Override
    public Sight look(Run run, boolean overdue) {
        Address address = Address.of(run.target());
        if (!run.confirmed() && !creates()) {
            return absent(address); // That the object is there does not show that the request has reached it.
        }
        return asking(
                address,
                outcome -> new Sight(Run.Phase.UNKNOWN, "", Outcome.retry(outcome.reason(), outcome.message()), false),
                resource -> {
                    boolean watched = creates() && watches.ensure(resource, address);
                    Optional<Object> found =
                            requests.find(address.path(resource)).or(() -> watches.lastSeen(run.id()));
                    if (settings.operation() == KubernetesExecutor.Operation.Delete) {
                        // One that is not being deleted has taken its name since, as a StatefulSet's pod does.
                        found = found.filter(
                                object -> ObjectFields.at(object, "metadata", "deletionTimestamp") != null);
                        return found.isEmpty()
                                ? new Sight(
                                        Run.Phase.SUCCEEDED,
                                        "",
                                        Outcome.succeeded(ObjectFields.output(address.outline())),
                                        false)
                                : sight(address, found.get(), Standing.running("Terminating"), false, false);
                    }
                    return found.map(object -> sight(address, object, completion.of(object), overdue, watched))
                            .orElseGet(() -> absent(address));
                });
    }

    private Sight sight(Address address, Object object, Standing standing, boolean overdue, boolean watched) {
        if (standing.phase() == Run.Phase.SUCCEEDED) {
            return new Sight(
                    standing.phase(), standing.state(), Outcome.succeeded(ObjectFields.output(object)), watched);
        }
        boolean failed = standing.phase() == Run.Phase.FAILED;
        String message = address + (failed ? " failed" : " was still " + standing.state())
                + (standing.message().isEmpty()
                        ? ""
                        : ": " + Ascii.truncate(standing.message(), 300, "...").replaceFirst("\\.$", ""))
                + "."
                + (failed || overdue ? new PodLogs(requests, address).explain() : "");
        return new Sight(
                standing.phase(),
                standing.state(),
                Outcome.retry(standing.state(), message).withOutput(ObjectFields.output(object)),
                watched);
    }

    private static Sight absent(Address address) {
        return new Sight(
                Run.Phase.ABSENT,
                "",
                Outcome.retry("Deleted", address + " was deleted before Hermes saw it end"),
                false);
    }

    @Override
    public Run.Phase stop(Run run) {
        if (!creates()) {
            return Run.Phase.ABSENT;
        }
        Address address = Address.of(run.target());
        return asking(address, outcome -> Run.Phase.UNKNOWN, resource -> {
            ApiRequests.Answer answer = requests.delete(address.path(resource));
            if (ApiRequests.isNotFound(answer)) {
                return Run.Phase.ABSENT;
            }
            answer.orThrow();
            return Run.Phase.RUNNING;
        });
    }

    private <T> T asking(Address address, Function<Outcome, T> onFailure, Function<ApiResource, T> ask) {
        String about = "following " + address.collection();
        List<Need> needs = List.of();
        try {
            ApiResource resource = api.resource(address.apiVersion(), address.kind());
            needs = Needs.all(settings, resource, address);
            T answer = ask.apply(resource);
            troubles.worked(about);
            return answer;
        } catch (KubernetesClientException | UnusableException e) {
            return onFailure.apply(troubles.failed(about, e, needs));
        }
    }

    private boolean creates() {
        return settings.operation() == KubernetesExecutor.Operation.Create;
    }

    @Override
    public void onChange(Consumer<String> listener) {
        watches.tell(listener);
    }

    @Override
    public void close() {
        watches.close();
    }
}
