package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.CONNECTS;
import static io.hermes.e2e.brokers.Connector.Feature.FAST;
import static io.hermes.e2e.brokers.Connector.Feature.SOURCE;
import static io.hermes.e2e.brokers.Connector.Feature.TARGET;
import static io.hermes.testkit.Endpoints.eventually;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Fault;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Peer;
import io.hermes.testkit.brokers.Published;
import io.hermes.testkit.brokers.SourcePeer;
import io.hermes.testkit.brokers.TargetPeer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The part of both contracts that is about crashes. All sources and targets run at once, because restarts take the time. */
public class OutageTest {
    /** A collector or an executor, and the topic that it uses. */
    private record Traffic<P extends Peer>(Connector connector, P peer, String name, String topic) {}

    @RegisterExtension
    final Rig rig = new Rig();

    private final Set<Peer> peers = new HashSet<>();
    private final Map<Traffic<SourcePeer>, Load> sources = new LinkedHashMap<>();
    private final Map<Traffic<TargetPeer>, Load> targets = new LinkedHashMap<>();

    @BeforeEach
    void startTheLoad() throws IOException {
        var in = trafficOf(SOURCE, rig::sourceOf);
        var out = trafficOf(TARGET, rig::targetOf);
        var yaml = new StringBuilder(rig.source("bystander", Flows.WEBHOOK, ""));
        peers.forEach(peer -> yaml.append(peer.secret()));
        in.forEach(each -> yaml.append(rig.source(
                each.name(),
                each.peer().collectorThatStoresOnce(each.topic()),
                each.peer().forward())));
        out.forEach(each -> yaml.append(Rig.sink(each.name(), each.peer(), each.topic(), Rig.QUICK_TO_RETRY, "")));
        rig.apply(yaml.toString());

        in.forEach(each -> sources.put(
                each,
                new Load(
                        each.name(),
                        each.connector().has(FAST) ? 4 : 1,
                        pause(each),
                        bodies -> each.peer()
                                .publish(
                                        each.topic(),
                                        bodies.stream().map(Published::of).toList()))));
        out.forEach(each ->
                targets.put(each, new Load(each.name(), 1, pause(each), bodies -> post(each.name(), bodies.get(0)))));
        awaitFlow();
        sources.forEach((each, load) -> {
            if (each.connector() == Connector.MQTT) {
                awaitSeveralBatches(load);
            }
        });
    }

    /** An MQTT collector knows a repeat only once its first batches have shown how the server chooses packet ids. */
    private void awaitSeveralBatches(Load load) {
        for (int round = 0; round < 3; round++) {
            load.more().run();
            Set<String> published = load.soFar();
            eventually().until(() -> arrived().containsAll(published));
        }
    }

    /** Waits until more has passed through each source and each target. */
    private void awaitFlow() {
        Set<String> before = arrived();
        for (Traffic<SourcePeer> each : sources.keySet()) {
            eventually()
                    .until(() ->
                            Sets.difference(arrived(), before).stream().anyMatch(body -> body.contains(each.name())));
        }
        for (Traffic<TargetPeer> each : targets.keySet()) {
            int sent = Rig.awaitPublished(each.peer(), each.topic(), 1).size();
            Rig.awaitPublished(each.peer(), each.topic(), sent + 1);
        }
    }

    private <P extends Peer> List<Traffic<P>> trafficOf(Connector.Feature role, Function<Connector, P> peerOf) {
        List<Traffic<P>> traffic = new ArrayList<>();
        for (Connector connector : rig.connectors(role)) {
            P peer = peerOf.apply(connector);
            peers.add(peer);
            traffic.add(new Traffic<>(connector, peer, rig.name(connector), peer.newTopic()));
        }
        return traffic;
    }

    private static Duration pause(Traffic<?> traffic) {
        return Duration.ofMillis(traffic.connector().has(FAST) ? 160 : 250);
    }

    private List<Load> loads() {
        return Stream.concat(sources.values().stream(), targets.values().stream())
                .toList();
    }

    @AfterEach
    void stopTheLoad() {
        loads().forEach(Load::close);
        peers.forEach(Peer::start);
    }

    /** One test, so that the leases of the killed Hermes run out while the peers start again. */
    @Test
    void killingHermesAndThenThePeersLosesNothingStoresNothingTwiceAndHoldsUpNoOtherCollector() throws Exception {
        rig.hermes().kill();
        rig.hermes().start();
        awaitFlow();

        peers.forEach(Peer::kill);

        for (Traffic<SourcePeer> each : sources.keySet()) {
            if (each.connector().has(CONNECTS)) {
                assertThat(rig.awaitDegraded(
                                "Collector", each.name(), each.peer().reason(Fault.UNREACHABLE)))
                        .contains("127.0.0.1", "cannot be reached");
            }
        }
        for (Traffic<TargetPeer> each : targets.keySet()) {
            rig.awaitDegraded("Executor", each.name(), each.peer().reason(Fault.UNREACHABLE), "CircuitOpen");
        }
        post("bystander", "{\"bystander\":1}");
        eventually().until(() -> arrived().contains("{\"bystander\":1}"));
        peers.stream()
                .map(peer -> CompletableFuture.runAsync(peer::start, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThatAllThatWasAcknowledgedArrives();
        sources.keySet().forEach(each -> rig.awaitDegraded("Collector", each.name(), ""));
        targets.keySet().forEach(each -> rig.awaitDegraded("Executor", each.name(), ""));
    }

    private void assertThatAllThatWasAcknowledgedArrives() {
        loads().stream().map(Load::more).toList().forEach(Runnable::run);
        loads().forEach(Load::close);
        var patiently = eventually().pollInterval(Duration.ofMillis(300));
        sources.forEach((each, load) -> {
            Set<String> published = load.finish();
            patiently.alias("from " + each.name()).until(() -> Sets.difference(published, arrived()), Set::isEmpty);
        });
        targets.forEach((each, load) -> {
            Set<String> posted = load.finish();
            patiently.alias("to " + each.name()).until(() -> Sets.difference(posted, sent(each)), Set::isEmpty);
        });
        assertThat(rig.target().requests().stream()
                        .collect(groupingBy(Request::text, mapping(found -> found.header("Idempotency-Key"), toSet()))))
                .allSatisfy((body, keys) -> assertThat(keys).as(body).hasSize(1));
    }

    private void post(String collector, String body) {
        if (rig.hermes().post("/hooks/" + collector, body).statusCode() != 200) {
            throw new IllegalStateException("not stored: " + body);
        }
    }

    private Set<String> arrived() {
        return rig.target().requests().stream().map(Request::text).collect(toSet());
    }

    private static Set<String> sent(Traffic<TargetPeer> traffic) throws Exception {
        return traffic.peer().read(traffic.topic()).stream()
                .map(Published::text)
                .collect(toSet());
    }
}
