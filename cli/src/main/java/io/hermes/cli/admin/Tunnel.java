package io.hermes.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hermes.cli.terminal.CommandException;
import io.hermes.crds.Attached;
import io.hermes.crds.HermesCollector;
import io.hermes.crds.HermesExecutor;
import io.hermes.crds.HermesRoute;
import io.hermes.crds.HermesRuntime;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.RuntimePod;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.runtime.net.OwnPortTrust;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reaches a runtime in a cluster as {@code kubectl port-forward} would, with the rights of the user's kubeconfig. */
final class Tunnel {
    private Tunnel() {}

    static Door open(
            @Nullable String context, @Nullable String namespace, @Nullable String runtime, Optional<String> token) {
        KubernetesClient cluster = connect(context, namespace);
        try {
            return open(cluster, runtime, token);
        } catch (KubernetesClientException e) {
            cluster.close();
            throw refused(
                    cluster,
                    e,
                    "list your routes, collectors and executors and the runtime's pods, to forward their ports, and either to get the admin Secret or to set HERMES_ADMIN_TOKEN");
        } catch (CommandException e) {
            cluster.close();
            throw e;
        }
    }

    /** The runtimes of all namespaces, also those without a pod. */
    static List<HermesRuntime> runtimes(@Nullable String context) {
        try (KubernetesClient cluster = connect(context, null)) {
            try {
                return cluster.resources(HermesRuntime.class)
                        .inAnyNamespace()
                        .list()
                        .getItems();
            } catch (KubernetesClientException e) {
                throw refused(cluster, e, "list hermesruntimes in all namespaces");
            }
        }
    }

    private static CommandException refused(KubernetesClient cluster, KubernetesClientException e, String rights) {
        String cause = e.getStatus() != null
                ? e.getStatus().getMessage()
                : Throwables.getRootCause(e).toString();
        return CommandException.failure("the cluster at " + cluster.getMasterUrl() + " says: " + cause
                + (e.getCode() == 403 ? ". You need to " + rights : ""));
    }

    private static KubernetesClient connect(@Nullable String context, @Nullable String namespace) {
        Config config = kubeconfig(context);
        // The library would fall back to the current context, and so to another cluster.
        if (config.getCurrentContext() == null
                ? context != null
                : context != null && !context.equals(config.getCurrentContext().getName())) {
            throw CommandException.wrongCall(
                    "your kubeconfig has no context \"" + context + "\"; kubectl config get-contexts lists them");
        } else if (config.getCurrentContext() == null && System.getenv("KUBERNETES_SERVICE_HOST") == null) {
            throw CommandException.wrongCall("no cluster is chosen: set KUBECONFIG, or run kubectl config use-context");
        }
        config.setNamespace(requireNonNullElse(namespace, requireNonNullElse(config.getNamespace(), "default")));
        config.setRequestRetryBackoffLimit(1);
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    private static Door open(KubernetesClient cluster, @Nullable String named, Optional<String> givenToken) {
        String namespace = cluster.getNamespace();
        ServingRuntime serving = find(cluster, named);
        String runtime = serving.name();
        boolean attached = !serving.namespace().equals(namespace);
        Pod pod = pods(cluster, serving.namespace()).stream()
                .filter(each ->
                        runtimeOf(each).equals(runtime) && Readiness.isPodReady(each) && !each.isMarkedForDeletion())
                .findFirst()
                .orElseThrow(() -> CommandException.failure("no pod of the runtime " + runtime
                        + " is ready; see kubectl describe hermesruntime " + runtime + " -n " + serving.namespace()));
        String token = givenToken.orElseGet(() -> generatedToken(
                cluster, attached ? Names.attachedAdminOf(runtime, serving.namespace()) : Names.adminOf(runtime)));
        InetAddress loopback = InetAddresses.forString("127.0.0.1");
        LocalPortForward forward = cluster.pods()
                .inNamespace(serving.namespace())
                .resource(pod)
                .portForward(Names.ADMIN_PORT, loopback, 0);
        boolean tls = RuntimePod.tlsSecretOf(pod).isPresent();
        return new Door(
                URI.create((tls ? "https://" : "http://") + loopback.getHostAddress() + ":" + forward.getLocalPort()
                        + "/"),
                "pod " + serving.namespace() + "/" + pod.getMetadata().getName()
                        + " (through a port-forward, which needs the right to pods/portforward)",
                token,
                Optional.of(namespace).filter(own -> attached),
                tls ? Optional.of(OwnPortTrust.context()) : Optional.empty(),
                () -> {
                    try (cluster) {
                        forward.close();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private static Config kubeconfig(@Nullable String context) {
        try {
            return Config.autoConfigure(context);
        } catch (RuntimeException e) {
            // The parser's own message may quote the file, which holds credentials.
            throw CommandException.failure("your kubeconfig cannot be read ("
                    + Throwables.getRootCause(e).getClass().getSimpleName()
                    + "); kubectl config view --raw writes it in the usual form");
        }
    }

    /** Resources are asked only where no runtime of the namespace's own will do, which needs fewer rights. */
    private static ServingRuntime find(KubernetesClient cluster, @Nullable String named) {
        String namespace = cluster.getNamespace();
        if (named != null && named.contains("/")) {
            ResourceName full = ResourceName.parse(named);
            return new ServingRuntime(full.namespace(), full.name());
        }
        List<ServingRuntime> found = new ArrayList<>(pods(cluster, namespace).stream()
                .map(pod -> new ServingRuntime(namespace, runtimeOf(pod)))
                .distinct()
                .toList());
        if (found.stream().noneMatch(own -> named == null || own.name().equals(named))) {
            List<CustomResource<? extends Attached, ?>> resources =
                    new ArrayList<>(cluster.resources(HermesRoute.class).list().getItems());
            resources.addAll(cluster.resources(HermesCollector.class).list().getItems());
            resources.addAll(cluster.resources(HermesExecutor.class).list().getItems());
            found.addAll(ServingRuntime.namedBy(resources, namespace));
        }
        return ServingRuntime.choose(found, named, namespace);
    }

    private static List<Pod> pods(KubernetesClient cluster, String namespace) {
        return cluster.pods()
                .inNamespace(namespace)
                .withLabel(Names.RUNTIME_LABEL)
                .list()
                .getItems();
    }

    private static String generatedToken(KubernetesClient cluster, String name) {
        Secret secret = cluster.secrets().withName(name).get();
        String token = secret == null ? null : secret.getData().get("operator");
        if (token == null) {
            throw CommandException.failure("the Secret " + name + " has no key \"operator\"; set HERMES_ADMIN_TOKEN");
        }
        return new String(Base64.getDecoder().decode(token), UTF_8).strip();
    }

    private static String runtimeOf(Pod pod) {
        return requireNonNullElse(pod.getMetadata().getLabels().get(Names.RUNTIME_LABEL), "");
    }
}
