package io.hermes.operator;

import io.hermes.operator.desired.Gates;
import io.hermes.operator.desired.Image;
import java.net.InetSocketAddress;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the operator is installed.
 *
 * @param namespaces the namespaces to watch; empty for all
 * @param attachFromAnyNamespace whether namespaces that are not among those may attach to their runtimes
 * @param lease the Lease, in the operator's own namespace, through which its replicas elect the one that writes
 * @param health where the probes and metrics are served
 * @param podPort the port on which runtime pods give their reports
 */
public record OperatorSettings(
        Image image,
        Gates gates,
        Set<String> namespaces,
        boolean attachFromAnyNamespace,
        @Nullable String lease,
        InetSocketAddress health,
        int podPort) {}
