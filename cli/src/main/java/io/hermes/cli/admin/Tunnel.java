package io.hermes.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hermes.cli.terminal.CommandException;
import io.hermes.crds.HermesRuntime;
import io.hermes.operator.desired.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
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
                    "list pods, to forward their ports, and either to get the admin Secret or to set HERMES_ADMIN_TOKEN");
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
        List<Pod> pods = cluster.pods().withLabel(Names.RUNTIME_LABEL).list().getItems();
        String runtime =
                choose(new TreeSet<>(pods.stream().map(Tunnel::runtimeOf).toList()), named, cluster.getNamespace());
        Pod pod = pods.stream()
                .filter(each ->
                        runtimeOf(each).equals(runtime) && Readiness.isPodReady(each) && !each.isMarkedForDeletion())
                .findFirst()
                .orElseThrow(() -> CommandException.failure(
                        "no pod of the runtime " + runtime + " is ready; see kubectl describe hermesruntime " + runtime
                                + " -n " + cluster.getNamespace()));
        String token = givenToken.orElseGet(() -> generatedToken(cluster, runtime));
        InetAddress loopback = InetAddresses.forString("127.0.0.1");
        LocalPortForward forward = cluster.pods().resource(pod).portForward(Names.ADMIN_PORT, loopback, 0);
        return new Door(
                URI.create("http://" + loopback.getHostAddress() + ":" + forward.getLocalPort() + "/"),
                "pod " + cluster.getNamespace() + "/" + pod.getMetadata().getName()
                        + " (through a port-forward, which needs the right to pods/portforward)",
                token,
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

    private static String choose(SortedSet<String> runtimes, @Nullable String named, String namespace) {
        String name = named != null ? named : runtimes.size() == 1 ? runtimes.first() : "default";
        if (runtimes.isEmpty()) {
            throw CommandException.failure("the namespace " + namespace
                    + " has no Hermes pods; kubectl get hermesruntimes -A shows where they are");
        } else if (!runtimes.contains(name)) {
            throw CommandException.wrongCall("choose a runtime of the namespace " + namespace + " with --runtime: "
                    + String.join(", ", runtimes));
        }
        return name;
    }

    private static String generatedToken(KubernetesClient cluster, String runtime) {
        String name = Names.adminOf(runtime);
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
