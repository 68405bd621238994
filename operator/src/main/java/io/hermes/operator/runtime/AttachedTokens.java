package io.hermes.operator.runtime;

import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.crds.report.Trouble;
import io.hermes.operator.desired.AdminTokens;
import io.hermes.operator.desired.Names;
import io.hermes.operator.status.Reason;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a Secret with tokens in each namespace that is attached to one runtime. A failure in one holds up no other. */
final class AttachedTokens {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(30);
    private static final int CONFLICT = 409;
    private static final Logger LOG = LoggerFactory.getLogger(AttachedTokens.class);

    private record Failure(Trouble trouble, Instant at) {}

    private final KubernetesClient client;
    private final Caches caches;
    private final Clock clock;
    private final Map<String, Failure> failures = new HashMap<>();

    AttachedTokens(KubernetesClient client, Caches caches, Clock clock) {
        this.client = client;
        this.caches = caches;
        this.clock = clock;
    }

    /** Gives the Secrets of these namespaces, and deletes those of all others. */
    List<Secret> provide(Names names, Set<String> attached) {
        ResourceID runtime = ResourceID.fromResource(names.owner());
        Map<String, Secret> existing = caches.attachedTokens(runtime);
        failures.keySet().removeIf(namespace -> !attached.contains(namespace) && !existing.containsKey(namespace));
        List<Secret> tokens = new ArrayList<>();
        for (String namespace : attached) {
            Optional<Secret> cached = Optional.ofNullable(existing.get(namespace));
            cached.filter(secret -> AdminTokens.isComplete(secret) && !failures.containsKey(namespace))
                    .or(() -> attempt(namespace, () -> write(names, namespace)))
                    .or(() -> cached)
                    .ifPresent(tokens::add);
        }
        withdraw(runtime, attached);
        return tokens;
    }

    /** Deletes the Secrets of all namespaces but these. */
    void withdraw(ResourceID runtime, Set<String> kept) {
        caches.attachedTokens(runtime).forEach((namespace, secret) -> {
            if (!kept.contains(namespace)) {
                attempt(namespace, () -> client.resource(secret).delete());
            }
        });
    }

    /** By namespace. */
    Map<String, Trouble> troubles() {
        return failures.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().trouble()));
    }

    private Secret write(Names names, String namespace) {
        // The cache may be behind an earlier write, and holds nothing that is someone else's.
        Secret actual = client.secrets()
                .inNamespace(namespace)
                .withName(names.attachedAdmin())
                .get();
        if (actual != null && !actual.getMetadata().getLabels().containsKey(Names.TOKENS_LABEL)) {
            throw new NameTakenException(actual);
        }
        if (actual != null && AdminTokens.isComplete(actual)) {
            return actual;
        }
        var request = client.resource(AdminTokens.attachedSecret(names, namespace, actual, Mounts::newToken));
        return actual == null ? request.create() : request.update();
    }

    private <T> Optional<T> attempt(String namespace, Supplier<T> call) {
        Failure last = failures.get(namespace);
        if (last != null && last.at().plus(RETRY_AFTER).isAfter(clock.instant())) {
            return Optional.empty();
        }
        failures.remove(namespace);
        try {
            return Optional.of(call.get());
        } catch (KubernetesClientException | NameTakenException e) {
            if (!(e instanceof KubernetesClientException lost && lost.getCode() == CONFLICT)) {
                String message = "The Secret with the admin tokens of " + namespace + " cannot be written: "
                        + Failures.message(e);
                LOG.warn("{}", message);
                failures.put(namespace, new Failure(Reason.TokensMissing.because(message), clock.instant()));
            }
            return Optional.empty();
        }
    }
}
