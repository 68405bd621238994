package io.hermes.spring;

import static java.util.Objects.requireNonNull;

import io.hermes.client.HermesAgent;
import io.hermes.client.HermesListener;
import io.hermes.client.listen.Managed;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.ReflectionUtils;

/** Listens while the context runs. In the last phase, it starts after all else, and stops before any bean is closed. */
final class ListenerBeans implements SmartLifecycle {
    private final HermesAgent agent;
    private final ConfigurableListableBeanFactory beans;
    private final Environment environment;
    private volatile boolean running;

    ListenerBeans(HermesAgent agent, ConfigurableListableBeanFactory beans, Environment environment) {
        this.agent = agent;
        this.beans = beans;
        this.environment = environment;
    }

    @Override
    public void start() {
        // By type, so that no lazy bean is made but a listener.
        agent.listenAll(Arrays.stream(beans.getBeanNamesForType(Object.class))
                .filter(name -> !ScopedProxyUtils.isScopedTarget(name) && isListener(name))
                .map(this::listener)
                .toList());
        running = true;
    }

    private boolean isListener(String name) {
        Class<?> type = AutoProxyUtils.determineTargetClass(beans, name);
        return type != null
                && !type.getName().startsWith("org.springframework.")
                && !annotated(type).isEmpty();
    }

    private static Set<Method> annotated(Class<?> type) {
        return MethodIntrospector.selectMethods(type, (ReflectionUtils.MethodFilter)
                method -> AnnotatedElementUtils.hasAnnotation(method, HermesListener.class));
    }

    private Managed listener(String name) {
        Object bean = beans.getBean(name);
        Class<?> type = AopProxyUtils.ultimateTargetClass(bean);
        return new Managed(
                bean, type, method -> callable(bean, type, method), environment::resolveRequiredPlaceholders);
    }

    private static Method callable(Object bean, Class<?> type, Method method) {
        String listener = "The listener " + method.getDeclaringClass().getSimpleName() + "." + method.getName();
        // A proxy passes neither on to its bean, whose fields the method would find null.
        if (AopUtils.isCglibProxy(bean) && (method.getModifiers() & (Modifier.PRIVATE | Modifier.FINAL)) != 0) {
            throw new IllegalStateException(
                    listener + " must be neither private nor final, since Spring proxies its bean");
        }
        boolean async = AnnotatedElementUtils.hasAnnotation(method, Async.class)
                || AnnotatedElementUtils.hasAnnotation(type, Async.class);
        if (async && !requireNonNull(method.getAnnotation(HermesListener.class)).manualAck()) {
            throw new IllegalStateException(
                    listener + " must not be @Async, since its event would be acked before the work is done."
                            + " Raise its concurrency, or set manualAck.");
        }
        if (method.getDeclaringClass().isInstance(bean)) {
            return method;
        }
        Method meant = AopUtils.getMostSpecificMethod(method, type);
        return Arrays.stream(bean.getClass().getInterfaces())
                .flatMap(face -> Arrays.stream(face.getMethods()))
                .filter(offered -> AopUtils.getMostSpecificMethod(offered, type).equals(meant))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(listener
                        + " must be a method of an interface, since Spring proxies only its bean's interfaces"));
    }

    @Override
    public void stop() {
        agent.stopListening();
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
