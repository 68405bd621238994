package io.hermes.operator;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.hermes.operator.namespace.NamespaceLabels;
import io.hermes.operator.namespace.WatchedNamespaces;
import io.hermes.operator.observe.HealthServer;
import io.hermes.operator.observe.OperatorMetrics;
import io.hermes.operator.report.ReportClient;
import io.hermes.operator.runtime.RuntimeReconciler;
import io.hermes.operator.status.Findings;
import io.hermes.operator.status.MemberReconciler;
import io.hermes.operator.status.StatusWriter;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.RegisteredController;
import io.javaoperatorsdk.operator.api.config.ConfigurationServiceOverrider;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires the operator: one reconciler for runtimes, and one for the status of each other kind. */
public final class HermesOperator implements AutoCloseable {
    private static final int THREADS = 8;
    private static final int CHECK_SECONDS = 5;
    private static final Logger LOG = LoggerFactory.getLogger(HermesOperator.class);

    private final OperatorSettings settings;
    private final OperatorMetrics metrics = new OperatorMetrics();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final ReconciliationPool pool = new ReconciliationPool(THREADS);
    private final Operator operator;
    private final HealthServer health;
    private final WatchedNamespaces watched;
    private final NamespaceLabels labels;
    private final RuntimeReconciler runtimes;
    private final MemberReconciler.Parts members;
    private final ScheduledExecutorService checker = Executors.newSingleThreadScheduledExecutor();

    /** The controllers whose namespaces follow {@link #watched}. */
    private final List<RegisteredController<?>> following = new CopyOnWriteArrayList<>();

    private volatile boolean idle;
    // The framework answers no question while it fills its caches.
    private volatile boolean started;

    public HermesOperator(Config cluster, OperatorSettings settings, Clock clock) throws IOException {
        this.settings = settings;
        KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(cluster)
                .withKubernetesSerialization(ShallowJson.serialization())
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("metrics", metrics))
                .build();
        operator = new Operator(overrider -> configure(overrider.withKubernetesClient(client)));
        watched = new WatchedNamespaces(client, settings.namespaces());
        labels = new NamespaceLabels(client);
        settings.namespaces().forEach(namespace -> metrics.namespace(namespace, () -> watched.isSkipped(namespace)));
        var findings = new Findings();
        var writer = new StatusWriter(client, clock);
        runtimes = new RuntimeReconciler(new RuntimeReconciler.Parts(
                settings.image(),
                settings.gates(),
                labels,
                membersAnywhere(),
                new ReportClient(client, settings.podPort()),
                findings,
                writer,
                clock));
        members = new MemberReconciler.Parts(findings, writer, watched::contains, clock);
        health = new HealthServer(settings.health(), this::isWatching, metrics);
    }

    /** Returns once the caches are filled. Reconciling begins when this replica leads. */
    public void start() {
        if (membersAnywhere()) {
            labels.watchAll();
        }
        check();
        followNamespaces();
        if (settings.lease() == null) {
            metrics.leading(true);
        }
        var unused = checker.scheduleWithFixedDelay(this::checkAgain, CHECK_SECONDS, CHECK_SECONDS, TimeUnit.SECONDS);
    }

    /** Waits until this replica has lost its lease or its watches, after which it must end. */
    public void awaitEnd() throws InterruptedException {
        ended.await();
    }

    @Override
    public void close() {
        checker.shutdownNow();
        // Stopping empties the caches, and a reconciliation that read them then would take every resource for deleted.
        pool.pauseFor(operator::stop);
        operator.getKubernetesClient().close();
        health.close();
    }

    private boolean membersAnywhere() {
        return settings.namespaces().isEmpty() || settings.attachFromAnyNamespace();
    }

    private boolean check() {
        if (!membersAnywhere()) {
            settings.namespaces().forEach(labels::fetch);
        }
        return watched.check();
    }

    private void checkAgain() {
        runtimes.remind();
        try {
            if (!check()) {
                return;
            }
        } catch (KubernetesClientException e) {
            LOG.warn("The watched namespaces could not be checked: {}", e.getMessage());
            return;
        }
        try {
            followNamespaces();
        } catch (RuntimeException e) {
            LOG.error("The watches could not be moved to the namespaces {}", watched.usable(), e);
            ended.countDown();
        }
    }

    private void followNamespaces() {
        Set<String> usable = watched.usable();
        if (!following.isEmpty()) {
            // The framework would never again reconcile a resource whose turn began or ended during the change.
            pool.pauseFor(() -> {
                following.forEach(controller -> controller.changeNamespaces(usable));
                runtimes.retain(usable);
            });
            return;
        }
        // To the framework, no namespace means all.
        idle = usable.isEmpty() && !settings.namespaces().isEmpty();
        if (!idle) {
            following.add(operator.register(
                    runtimes,
                    controller -> configure(controller, "runtime", usable).withTriggerReconcilerOnAllEvents(true)));
            Set<String> scope = membersAnywhere() ? Set.of() : usable;
            List<RegisteredController<?>> others = List.of(
                    operator.register(
                            new MemberReconciler.ForCollectors(members),
                            controller -> configure(controller, "collector", scope)),
                    operator.register(
                            new MemberReconciler.ForRoutes(members),
                            controller -> configure(controller, "route", scope)),
                    operator.register(
                            new MemberReconciler.ForExecutors(members),
                            controller -> configure(controller, "executor", scope)));
            if (!membersAnywhere()) {
                following.addAll(others);
            }
            operator.start();
            started = true;
        }
    }

    private boolean isWatching() {
        return idle
                || (started
                        && operator.getRuntimeInfo().isStarted()
                        && operator.getRuntimeInfo().allEventSourcesAreHealthy());
    }

    private void configure(ConfigurationServiceOverrider service) {
        service.withMetrics(metrics)
                .withCacheSyncTimeout(Duration.ofMinutes(10))
                .withExecutorService(pool);
        if (settings.lease() != null) {
            service.withLeaderElectionConfiguration(
                    LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(settings.lease())
                            .withLeaderCallbacks(
                                    new LeaderCallbacks(() -> metrics.leading(true), ended::countDown, leader -> {}))
                            .withExitOnStopLeading(false)
                            .build());
        }
    }

    private static <R extends HasMetadata> ControllerConfigurationOverrider<R> configure(
            ControllerConfigurationOverrider<R> controller, String name, Set<String> namespaces) {
        // Status is written under a lock on the resource's version, so every new version must be reconciled.
        controller
                .withName(name)
                .withGenerationAware(false)
                .withRetry(new GenericRetry()
                        .withoutMaxAttempts()
                        .setInitialInterval(200)
                        .setMaxInterval(30_000));
        return namespaces.isEmpty() ? controller.watchingAllNamespaces() : controller.settingNamespaces(namespaces);
    }
}
