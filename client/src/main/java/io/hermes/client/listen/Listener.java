package io.hermes.client.listen;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.hermes.client.Delivery;
import io.hermes.client.HermesListener;
import io.hermes.client.PayloadMapper;
import io.hermes.client.support.Units;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One annotated method, checked, with the way to call it. */
public final class Listener {
    // An attached namespace's queue is NAMESPACE/NAME.
    private static final String QUEUE = "([a-z0-9][a-z0-9-]*/)?[a-z0-9][a-z0-9.-]*";

    private final Object target;
    private final Method method;
    private final Method callable;
    private final HermesListener options;
    private final String queue;
    private final List<String> topics;
    private final boolean takesDeliveries;
    private final PayloadReader reader;
    private final Duration batchWait;
    private final Duration retryDelay;
    private final Duration timeout;
    private final String timeoutText;

    private Listener(Managed owner, Method method, PayloadMapper json) {
        this.target = owner.object();
        this.callable = owner.callable().apply(method);
        this.method = method;
        this.options = Objects.requireNonNull(method.getAnnotation(HermesListener.class));
        UnaryOperator<String> text = owner.placeholders();
        queue = text.apply(options.queue());
        topics = Arrays.stream(options.topic()).map(text).toList();
        require(
                method.getParameterCount() == 1
                        || (options.inbox()
                                && method.getParameterCount() == 2
                                && method.getParameterTypes()[1] == Connection.class),
                "take one parameter, and with inbox = true perhaps a Connection as the second");
        require(!options.inbox() || !options.manualAck(), "not have manualAck, as its inbox acks after the commit");
        require(
                topics.stream().allMatch(topic -> topic.matches("[^*]+\\*?|\\*")),
                "name topics that are not empty, with * only at the end");
        require(method.getReturnType() == void.class, "return void; to finish later, use manualAck");
        require(
                queue.matches(QUEUE),
                "name its queue as the HermesExecutor is named, NAME or NAMESPACE/NAME, not '" + queue + "'");
        require(options.concurrency() >= 1 && options.retries() >= 0, "have concurrency from 1 and retries from 0");
        require(options.batchSize() >= 1 && options.batchSize() <= RemoteQueue.MOST, "have batchSize from 1 to 1000");

        TypeFactory types = TypeFactory.defaultInstance();
        JavaType declaring = types.constructType(owner.type()).findSuperType(method.getDeclaringClass());
        JavaType parameter = types.resolveMemberType(method.getGenericParameterTypes()[0], declaring.getBindings());
        require(!options.batch() || parameter.hasRawClass(List.class), "take a List, as it has batch = true");
        JavaType element = options.batch() ? parameter.getContentType() : parameter;
        takesDeliveries = element.hasRawClass(Delivery.class);
        require(takesDeliveries || !options.manualAck(), "take Delivery<T>, as it has manualAck = true");
        JavaType payload = takesDeliveries ? element.containedTypeOrUnknown(0) : element;
        require(
                !payload.isContainerType() || !payload.getContentType().hasRawClass(Delivery.class),
                "have batch = true, as it takes several deliveries");

        reader = new PayloadReader(payload, json);
        retryDelay = Units.duration(text.apply(options.retryDelay()));
        timeoutText = text.apply(options.timeout());
        timeout = Units.duration(timeoutText);
        require(!timeout.isZero(), "have a timeout above zero");
        batchWait = Units.duration(text.apply(options.batchWait()));
        require(options.batch() || batchWait.isZero(), "have batch = true, as it has a batchWait");
        callable.setAccessible(true);
    }

    /** Also looks at superclasses and interfaces, where the annotations of a framework's proxy are. */
    static List<Listener> allOf(Object target, PayloadMapper json) {
        Managed owner = Managed.of(target);
        Map<String, Method> annotated = new LinkedHashMap<>();
        for (Class<?> type = owner.type(); type != null; type = type.getSuperclass()) {
            List<Method> methods = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
            Arrays.stream(type.getInterfaces()).forEach(face -> methods.addAll(Arrays.asList(face.getMethods())));
            methods.stream()
                    .filter(method -> method.isAnnotationPresent(HermesListener.class) && !method.isBridge())
                    .forEach(method -> annotated.putIfAbsent(
                            method.getName() + Arrays.toString(method.getParameterTypes()), method));
        }
        if (annotated.isEmpty()) {
            throw new IllegalArgumentException(owner.type().getName() + " has no @HermesListener method");
        }
        return annotated.values().stream()
                .map(method -> new Listener(owner, method, json))
                .toList();
    }

    /** Calls the method, and returns what it threw. */
    Optional<Throwable> call(List<Received> deliveries, @Nullable Connection connection) {
        List<Object> arguments = new ArrayList<>();
        deliveries.forEach(delivery -> arguments.add(takesDeliveries ? delivery : delivery.payload()));
        try {
            Object first = options.batch() ? arguments : arguments.get(0);
            if (method.getParameterCount() == 1) {
                callable.invoke(target, first);
            } else {
                callable.invoke(target, first, connection);
            }
            return Optional.empty();
        } catch (InvocationTargetException e) {
            return Optional.of(Objects.requireNonNullElse(e.getCause(), e));
        } catch (IllegalAccessException e) {
            return Optional.of(e);
        }
    }

    HermesListener options() {
        return options;
    }

    String queue() {
        return queue;
    }

    List<String> topics() {
        return topics;
    }

    PayloadReader reader() {
        return reader;
    }

    /** The most events in one call. */
    int size() {
        return options.batch() ? options.batchSize() : 1;
    }

    Duration batchWait() {
        return batchWait;
    }

    Duration retryDelay() {
        return retryDelay;
    }

    Duration timeout() {
        return timeout;
    }

    String timeoutText() {
        return timeoutText;
    }

    private void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("The listener " + this + " must " + rule);
        }
    }

    @Override
    public String toString() {
        return method.getDeclaringClass().getSimpleName() + "." + method.getName();
    }
}
