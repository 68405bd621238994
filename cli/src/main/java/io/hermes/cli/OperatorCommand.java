package io.hermes.cli;

import io.fabric8.kubernetes.client.Config;
import io.hermes.operator.HermesOperator;
import io.hermes.operator.OperatorSettings;
import io.hermes.operator.desired.Gates;
import io.hermes.operator.desired.Image;
import io.hermes.operator.desired.Names;
import io.hermes.runtime.observe.Logs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the operator against the cluster that the pod's service account, or KUBECONFIG, names. */
@Command(name = "operator", description = "Runs the Kubernetes operator.")
public final class OperatorCommand implements Callable<Integer> {
    enum Gate {
        image,
        podTemplate,
        allowScripts
    }

    enum PullPolicy {
        Always,
        IfNotPresent,
        Never
    }

    @Option(names = "--image", required = true, description = "The image of runtime pods.")
    String image;

    @Option(
            names = "--image-pull-policy",
            paramLabel = "POLICY",
            description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
    PullPolicy pullPolicy = PullPolicy.IfNotPresent;

    @Option(names = "--image-pull-secret", paramLabel = "NAME", description = "A Secret with which runtime pods pull.")
    List<String> pullSecrets = new ArrayList<>();

    @Option(names = "--watch", paramLabel = "NAMESPACE", description = "A namespace to watch. Default: all.")
    Set<String> namespaces = new HashSet<>();

    @Option(
            names = "--attach-from-any-namespace",
            description = "Lets namespaces that are not watched attach to the runtimes of those that are.")
    boolean attachFromAnyNamespace;

    @Option(
            names = "--open-gate",
            paramLabel = "FIELD",
            description = "Lets a HermesRuntime set one of: ${COMPLETION-CANDIDATES}.")
    Set<Gate> open = new HashSet<>();

    @Option(
            names = "--lease",
            paramLabel = "NAME",
            description = "The Lease through which replicas elect a leader. Default: no election.")
    @Nullable
    String lease;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address of probes and metrics. Default: ${DEFAULT-VALUE}.")
    String bind = "127.0.0.1";

    @Option(names = "--port", description = "Their port. Default: ${DEFAULT-VALUE}.")
    int port = 9090;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Logs.json();
        var settings = new OperatorSettings(
                new Image(image, pullPolicy.name(), pullSecrets),
                new Gates(open.contains(Gate.image), open.contains(Gate.podTemplate), open.contains(Gate.allowScripts)),
                namespaces,
                attachFromAnyNamespace,
                lease,
                new InetSocketAddress(bind, port),
                Names.ADMIN_PORT);
        var operator = new HermesOperator(Config.autoConfigure(null), settings, Clock.systemUTC());
        Runtime.getRuntime().addShutdownHook(new Thread(operator::close, "shutdown"));
        operator.start();
        operator.awaitEnd();
        LoggerFactory.getLogger(OperatorCommand.class)
                .warn("This replica no longer holds the lease or its watches, and ends.");
        return 1;
    }
}
