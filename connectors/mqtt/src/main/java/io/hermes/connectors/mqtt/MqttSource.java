package io.hermes.connectors.mqtt;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.Durations;
import io.hermes.crds.collector.MqttCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.LeasedSource;
import io.hermes.runtime.collect.poll.SourceLease;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.net.HostGuard;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Reads a lasting session. A session has one client at a time, so one pod does. */
public final class MqttSource implements LeasedSource {
    private static final Duration CONNECT = Duration.ofSeconds(5);

    private final MqttCollector spec;
    private final MqttServer server;
    private final HostGuard guard;
    private final String clientId;

    public MqttSource(String name, MqttCollector spec, Secrets secrets, HostGuard guard) {
        this.spec = spec;
        this.guard = guard;
        server = new MqttServer(spec, secrets);
        // Some servers refuse a slash, and Kubernetes allows no _ in a name.
        clientId = requireNonNullElse(spec.clientId(), "hermes-" + name.replace('/', '_'));
    }

    @Override
    public Feed open(SourceLease lease) throws Exception {
        return open(lease.position(), position -> lease.checkpoint(position, List.of(), List.of()));
    }

    /** Goes on from a position, and ends each batch with the cursor that is made of the next one. */
    public Feed open(String position, Function<String, Cursor> cursor) throws Exception {
        guard.checkHosts(server.hosts());
        Position before = Position.parse(position);
        var link = new MqttLink(server, server.login(clientId, Durations.parse(spec.sessionExpiry())), CONNECT);
        return new MqttFeed(link, server, spec, server.address() + " " + clientId, before, cursor);
    }

    @Override
    public Trouble explain(Exception failure) {
        return server.trouble(failure);
    }
}
