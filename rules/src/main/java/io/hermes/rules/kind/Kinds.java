package io.hermes.rules.kind;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of one resource. They are the fields of its spec whose types are named like {@code HttpExecutor} or
 * {@code TimerCollector}, each with the descriptor that the class path has for it.
 */
public final class Kinds<R extends Record, K extends KindDescriptor<?>> {
    public static final Kinds<CollectorSpec, CollectorKind<?>> COLLECTORS =
            new Kinds<>(CollectorSpec.class, "Collector", load(CollectorKind.class, kind -> kind), MissingKind::new);
    public static final Kinds<ExecutorSpec, ExecutorKind<?>> EXECUTORS =
            new Kinds<>(ExecutorSpec.class, "Executor", load(ExecutorKind.class, kind -> kind), MissingKind::new);

    private final Map<String, K> descriptors = new LinkedHashMap<>();
    private final Map<String, Method> fields = new HashMap<>();

    private Kinds(Class<R> spec, String typeSuffix, List<K> found, Function<String, K> missing) {
        Map<String, K> byName = Maps.uniqueIndex(found, KindDescriptor::name);
        for (RecordComponent field : spec.getRecordComponents()) {
            if (field.getType().getName().endsWith(typeSuffix)) {
                fields.put(field.getName(), field.getAccessor());
                descriptors.put(field.getName(), byName.getOrDefault(field.getName(), missing.apply(field.getName())));
            }
        }
    }

    private static <T, K> List<K> load(Class<T> service, Function<T, K> typed) {
        return ServiceLoader.load(service, service.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .map(typed)
                .toList();
    }

    /** In the order of the spec's fields. */
    public List<K> all() {
        return List.copyOf(descriptors.values());
    }

    /** The kind of a spec that has passed its schema. */
    public K of(R spec) {
        return descriptors.values().stream()
                .filter(kind -> field(kind, spec) != null)
                .findFirst()
                .orElseThrow();
    }

    /** The kinds that a spec names as JSON. If it has failed its schema, there may be none or several. */
    public List<K> in(JsonNode spec) {
        return descriptors.values().stream()
                .filter(kind -> spec.has(kind.name()))
                .toList();
    }

    /** The value of the kind's field in a spec of that kind. */
    public <S> S settings(KindDescriptor<S> kind, R spec) {
        return kind.specClass().cast(requireNonNull(field(kind, spec)));
    }

    public String summary(String resource, R spec) {
        KindDescriptor<?> kind = of(spec);
        return summary(kind, resource, spec);
    }

    private <S> String summary(KindDescriptor<S> kind, String resource, R spec) {
        return kind.summary(resource, settings(kind, spec));
    }

    public Set<PodAccess> podAccess(R spec) {
        KindDescriptor<?> kind = of(spec);
        return podAccess(kind, spec);
    }

    private <S> Set<PodAccess> podAccess(KindDescriptor<S> kind, R spec) {
        return kind.podAccess(settings(kind, spec));
    }

    public static String noConnector(String kind) {
        return "the connector for the kind " + kind
                + " is not installed; put its jar, with its libraries, back in Hermes's lib folder";
    }

    private @Nullable Object field(KindDescriptor<?> kind, R spec) {
        try {
            return requireNonNull(fields.get(kind.name())).invoke(spec);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read spec." + kind.name(), e);
        }
    }
}
