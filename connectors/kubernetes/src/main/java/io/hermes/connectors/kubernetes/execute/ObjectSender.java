package io.hermes.connectors.kubernetes.execute;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.connectors.kubernetes.ApiResource;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.connectors.kubernetes.Need;
import io.hermes.connectors.kubernetes.UnusableException;
import io.hermes.crds.executor.KubernetesExecutor;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Runner;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Creates, applies, patches or deletes one object. Each can be repeated without effect, so a lost answer does no harm. */
final class ObjectSender {
    private static final int TRIES = 3;
    // With a request's own 10 s, this stays within Run.DOUBT_MILLIS.
    private static final long LAST_TRY_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final String OPTIONS =
            "?fieldManager=hermes&fieldValidation=Strict&timeout=" + ApiServer.TIMEOUT_MILLIS + "ms";

    private final KubernetesExecutor settings;
    private final ApiServer api;
    private final ApiRequests requests;
    private final Troubles troubles;
    private final Set<String> mayFollow = ConcurrentHashMap.newKeySet();

    ObjectSender(KubernetesExecutor settings, ApiServer api, Troubles troubles) {
        this.settings = settings;
        this.api = api;
        this.troubles = troubles;
        requests = new ApiRequests(api);
    }

    Address address(OutgoingObject object) {
        String namespace = object.namespace();
        try {
            namespace = namespace.isEmpty() ? api.namespace() : namespace;
        } catch (UnusableException e) {
            // Sending it fails in the same way, and says so.
        }
        return new Address(object.apiVersion(), object.kind(), namespace, object.name());
    }

    Runner.Launched send(OutgoingObject object, Address address, String id) {
        long began = System.nanoTime();
        List<Need> needs = List.of();
        boolean inDoubt = false;
        try {
            ApiResource resource = api.resource(address.apiVersion(), address.kind());
            needs = Needs.all(settings, resource, address);
            Optional<Trouble> missing = missingToFollow(resource, address, needs);
            if (missing.isPresent()) {
                troubles.note(address.collection(), missing.get());
                return new Runner.Launched(
                        Runner.Effect.NONE,
                        Outcome.unavailable(
                                missing.get().reason(), missing.get().message()));
            }
            for (int tried = 0; tried < TRIES && System.nanoTime() - began < LAST_TRY_NANOS; tried++) {
                try {
                    Runner.Launched launched = request(object, resource, address, id);
                    troubles.worked(address.collection());
                    return launched;
                } catch (KubernetesClientException e) {
                    inDoubt |= Refusals.leavesDoubt(e);
                    if (Refusals.code(e) != 0 || !Refusals.leavesDoubt(e)) {
                        throw e;
                    }
                }
            }
            throw new KubernetesClientException("it gave no answer in time");
        } catch (KubernetesClientException | UnusableException e) {
            return new Runner.Launched(
                    inDoubt ? Runner.Effect.UNKNOWN : Runner.Effect.NONE,
                    troubles.failed(address.collection(), e, needs));
        }
    }

    /** Nothing is started that could not be followed and stopped. */
    private Optional<Trouble> missingToFollow(ApiResource resource, Address address, List<Need> needs) {
        if (settings.waitFor() == KubernetesExecutor.WaitFor.Accepted || mayFollow.contains(address.collection())) {
            return Optional.empty();
        }
        Optional<Trouble> missing = api.check(List.of(Needs.essential(settings, resource, address)));
        if (missing.isEmpty()) {
            mayFollow.add(address.collection());
        }
        return missing.map(
                found -> found.reason().endsWith("Missing") ? api.check(needs).orElse(found) : found);
    }

    private Runner.Launched request(OutgoingObject object, ApiResource resource, Address address, String id) {
        String path = address.path(resource);
        return switch (settings.operation()) {
            case Create -> create(object, resource, address, id);
            case Apply ->
                done(
                        Runner.Effect.STARTED,
                        ApiRequests.object(requests.send(
                                "PATCH",
                                path + OPTIONS + "&force=true",
                                "application/apply-patch+yaml",
                                object.fields())));
            case Patch ->
                done(
                        Runner.Effect.STARTED,
                        ApiRequests.object(requests.send(
                                "PATCH", path + OPTIONS, "application/merge-patch+json", object.fields())));
            case Delete -> {
                ApiRequests.Answer answer = requests.delete(path);
                if (!ApiRequests.isNotFound(answer)) {
                    answer.orThrow();
                }
                yield done(Runner.Effect.STARTED, address.outline());
            }
        };
    }

    private Runner.Launched create(OutgoingObject object, ApiResource resource, Address address, String id) {
        ApiRequests.Answer answer = requests.send(
                "POST", resource.path(address.namespace()) + OPTIONS, "application/json", object.fields());
        // A quota is asked before the name is, so an earlier attempt's object can be what fills it.
        if (answer.code() == 409 || answer.code() == 403) {
            ApiRequests.Answer there = requests.get(address.path(resource));
            if (there.isSuccess()
                    && ObjectFields.text(there.json(), "metadata", "labels", OutgoingObject.RUN)
                            .equals(id)) {
                return done(Runner.Effect.FOUND, ApiRequests.object(there));
            } else if (answer.code() == 409 && answer.message().endsWith("already exists") && !there.isSuccess()) {
                if (address.name().endsWith(id)) {
                    return done(Runner.Effect.FOUND, object.fields()); // No other attempt has this name.
                } else if (!ApiRequests.isNotFound(there)) {
                    there.orThrow();
                }
            }
        }
        return done(Runner.Effect.STARTED, ApiRequests.object(answer));
    }

    private static Runner.Launched done(Runner.Effect effect, Object object) {
        return new Runner.Launched(effect, Outcome.succeeded(ObjectFields.output(object)));
    }
}
