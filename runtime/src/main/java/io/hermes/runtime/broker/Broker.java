package io.hermes.runtime.broker;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.net.HostGuard;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One broker or cluster, and what its client's failures mean. Its {@code toString} names it in messages. */
public interface Broker {
    /** What this exception means by itself, leaving its causes aside. */
    @Nullable
    Fault recognise(Throwable failure);

    /** The hosts that its spec names. */
    List<String> hosts();

    /** The hosts of servers that are written as {@code host:port}. */
    static List<String> hostsOf(List<String> servers) {
        return servers.stream()
                .map(server -> server.substring(0, server.lastIndexOf(':')))
                .toList();
    }

    /** The innermost cause that means something decides. */
    default Fault fault(Throwable failure) {
        if (failure instanceof HostGuard.RefusedException) {
            return Fault.ADDRESS;
        }
        var causes = Lists.reverse(Throwables.getCausalChain(failure));
        if (causes.stream().anyMatch(SSLException.class::isInstance)) {
            return Fault.TLS;
        }
        return causes.stream()
                .map(cause -> cause instanceof IOException ? Fault.UNREACHABLE : recognise(cause))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Fault.OTHER);
    }

    default Trouble trouble(Throwable failure) {
        return fault(failure).trouble(this, Fault.detail(failure));
    }

    default Outcome outcome(Throwable failure) {
        return fault(failure).outcome(this, Fault.detail(failure));
    }
}
