package io.hermes.connectors.kubernetes.execute;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.connectors.kubernetes.Need;
import io.hermes.connectors.kubernetes.UnusableException;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Workers;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** What keeps an executor from working, for its status. It holds nothing that the API server said of an object. */
final class Troubles {
    private static final long REMEMBERED_NANOS = TimeUnit.MINUTES.toNanos(2);
    private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long PROBE_IN_TROUBLE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private record Met(Trouble trouble, long nanos) {}

    private final ApiServer api;
    private final Workers workers;
    // By collection, so that one kind's success does not hide another's missing right.
    private final Map<String, Met> met = new ConcurrentHashMap<>();
    private final AtomicBoolean probing = new AtomicBoolean();
    private volatile Optional<Trouble> probed = Optional.empty();
    private volatile long probeAgainNanos = System.nanoTime();

    Troubles(ApiServer api, Workers workers) {
        this.api = api;
        this.workers = workers;
    }

    /** Notes a failure of a request about this collection, and gives its outcome. */
    Outcome failed(String collection, RuntimeException failure, List<Need> needs) {
        Trouble explained = api.explain(failure, needs);
        Outcome outcome = Refusals.outcome(failure, explained);
        if (outcome.reason().equals(Refusals.QUOTA)) {
            note(
                    collection,
                    new Trouble(
                            Refusals.QUOTA,
                            "A ResourceQuota refuses new objects, so deliveries wait. Delete finished ones, or raise it."));
        } else if (outcome.reason().equals(Refusals.UNREACHABLE) && Refusals.code(failure) > 0) {
            note(
                    collection,
                    new Trouble(
                            Refusals.UNREACHABLE, "The Kubernetes API server answers " + Refusals.code(failure) + "."));
        } else if (outcome.kind() == Outcome.Kind.UNAVAILABLE) {
            note(collection, explained);
        } else {
            worked(collection);
        }
        return outcome;
    }

    void note(String collection, Trouble trouble) {
        met.put(collection, new Met(trouble, System.nanoTime()));
    }

    void worked(String collection) {
        met.remove(collection);
        probed = Optional.empty();
    }

    /** Never waits. It also finds a missing consent before the first event does. */
    Optional<Trouble> current() {
        long now = System.nanoTime();
        if (now - probeAgainNanos >= 0 && probing.compareAndSet(false, true)) {
            try {
                var unused = workers.run(this::probe);
            } catch (RejectedExecutionException closed) {
                return Optional.empty();
            }
        }
        met.values().removeIf(old -> now - old.nanos() > REMEMBERED_NANOS);
        return met.values().stream()
                .max(Comparator.comparingLong(Met::nanos))
                .map(Met::trouble)
                .or(() -> probed);
    }

    /** Any account may ask what it may do, so only the way to the account can fail. */
    private Optional<Trouble> probe() {
        Optional<Trouble> found = Optional.empty();
        try {
            Object review = Map.of(
                    "apiVersion", "authorization.k8s.io/v1",
                    "kind", "SelfSubjectAccessReview",
                    "spec", Map.of("nonResourceAttributes", Map.of("path", "/version", "verb", "get")));
            new ApiRequests(api)
                    .send("POST", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", "application/json", review)
                    .orThrow();
            met.values().removeIf(old -> old.trouble().reason().equals("ConsentMissing"));
        } catch (KubernetesClientException | UnusableException e) {
            found = Optional.of(api.explain(e, List.of()));
        } finally {
            probed = found;
            probeAgainNanos = System.nanoTime() + (found.isEmpty() ? PROBE_NANOS : PROBE_IN_TROUBLE_NANOS);
            probing.set(false);
        }
        return found;
    }
}
