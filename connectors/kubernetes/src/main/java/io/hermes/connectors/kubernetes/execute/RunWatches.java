package io.hermes.connectors.kubernetes.execute;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hermes.connectors.kubernetes.ApiResource;
import io.hermes.connectors.kubernetes.ApiServer;
import io.hermes.rules.engine.Run;
import io.hermes.rules.event.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One watch for each kind and namespace in which an executor has runs. It only says when to look, so a lost notice costs only time. */
final class RunWatches implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunWatches.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(15);
    private static final int REMEMBERED = 2_000;
    private static final long REMEMBERED_BYTES = 4 << 20;

    private final ApiServer api;
    private final Completion completion;
    private final Map<String, Watch> open = new ConcurrentHashMap<>();
    private final Cache<String, Boolean> tried =
            CacheBuilder.newBuilder().expireAfterWrite(AFTER_FAILURE).build();
    private final Cache<String, String> states =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();
    // An object with a short time to live can be gone before the look that its end asks for.
    private final Cache<String, byte[]> ended = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(REMEMBERED_BYTES)
            .<String, byte[]>weigher((id, object) -> object.length)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();
    private volatile Consumer<String> listener = id -> {};
    private volatile boolean closed;

    RunWatches(ApiServer api, Completion completion) {
        this.api = api;
        this.completion = completion;
    }

    void tell(Consumer<String> next) {
        listener = next;
    }

    /** The object as it was when it ended, if that was lately. */
    Optional<Object> lastSeen(String id) {
        return Optional.ofNullable(ended.getIfPresent(id)).map(Json::read);
    }

    /** Tells whether the address's collection is watched. */
    boolean ensure(ApiResource resource, Address address) {
        String collection = address.collection();
        if (!open.containsKey(collection) && tried.asMap().putIfAbsent(collection, true) == null) {
            try {
                open.put(collection, watch(resource, address));
            } catch (KubernetesClientException e) {
                LOG.debug("cannot watch {}, and looks at each instead: {}", resource.plural(), e.getMessage());
            }
            if (closed) {
                close();
            }
        }
        return open.containsKey(collection);
    }

    private Watch watch(ApiResource resource, Address address) {
        var objects = api.client()
                .genericKubernetesResources(new ResourceDefinitionContext.Builder()
                        .withGroup(resource.group())
                        .withVersion(resource.apiVersion()
                                .substring(resource.apiVersion().indexOf('/') + 1))
                        .withKind(resource.kind())
                        .withPlural(resource.plural())
                        .withNamespaced(resource.namespaced())
                        .build());
        return (resource.namespaced() ? objects.inNamespace(address.namespace()) : objects)
                .withLabel(OutgoingObject.RUN)
                .watch(new Watcher<>() {
                    @Override
                    public void eventReceived(Action action, GenericKubernetesResource object) {
                        saw(
                                api.client()
                                        .getKubernetesSerialization()
                                        .asJson(object)
                                        .getBytes(UTF_8),
                                action == Action.DELETED);
                    }

                    @Override
                    public void onClose(WatcherException cause) {
                        open.remove(address.collection());
                    }
                });
    }

    private void saw(byte[] json, boolean deleted) {
        Object object = Json.read(json);
        String id = ObjectFields.text(object, "metadata", "labels", OutgoingObject.RUN);
        Standing standing = completion.of(object);
        if (standing.phase() != Run.Phase.RUNNING) {
            ended.put(id, json);
        }
        if (!standing.state().equals(states.asMap().put(id, standing.state())) || deleted) {
            listener.accept(id);
        }
    }

    @Override
    public void close() {
        closed = true;
        open.values().forEach(Watch::close);
        open.clear();
    }
}
