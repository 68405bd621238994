package io.hermes.e2e.brokers;

import static io.hermes.e2e.brokers.Connector.Feature.SOURCE;
import static io.hermes.e2e.brokers.Connector.Feature.TARGET;
import static io.hermes.testkit.Endpoints.eventually;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.hermes.testkit.Target.Request;
import io.hermes.testkit.brokers.Broker;
import io.hermes.testkit.brokers.Flows;
import io.hermes.testkit.brokers.Published;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The part of both contracts that is about crashes. All sources and targets run at once, because restarts take the time. */
class OutageTest {
    private static final String QUICK_TO_RETRY =
            ", timeout: 3s, retry: {delays: [200ms], maxRetries: 20}, circuitBreaker: {probeInterval: 500ms}";

    /** A collector or an executor, and the topic that it uses. */
    private record Traffic(Broker broker, String name, String topic) {}

    @RegisterExtension
    final Rig rig = new Rig();

    private final Set<Broker> brokers = new HashSet<>();
    private final Map<Traffic, Load> sources = new LinkedHashMap<>();
    private final Map<Traffic, Load> targets = new LinkedHashMap<>();

    @BeforeEach
    void startTheLoad() throws IOException {
        List<Traffic> in = trafficOf(SOURCE);
        List<Traffic> out = trafficOf(TARGET);
        var yaml = new StringBuilder(rig.source("bystander", Flows.WEBHOOK, ""));
        brokers.forEach(broker -> yaml.append(broker.secret()));
        in.forEach(each -> yaml.append(rig.source(each.name(), each.broker().collector(each.topic()), "")));
        out.forEach(each -> yaml.append(
                Flows.flow(each.name(), Flows.WEBHOOK, each.broker().executor(each.topic()) + QUICK_TO_RETRY, "")));
        rig.apply(yaml.toString());

        in.forEach(each -> sources.put(
                each,
                new Load(
                        each.name(),
                        4,
                        bodies -> each.broker()
                                .publish(
                                        each.topic(),
                                        bodies.stream().map(Published::of).toList()))));
        out.forEach(each -> targets.put(each, new Load(each.name(), 1, bodies -> post(each.name(), bodies.get(0)))));
        in.forEach(each -> eventually().until(() -> arrived().stream().anyMatch(body -> body.contains(each.name()))));
        out.forEach(each -> Rig.awaitPublished(each.broker(), each.topic(), 10));
    }

    private List<Traffic> trafficOf(Connector.Feature role) {
        List<Traffic> traffic = new ArrayList<>();
        for (Connector connector : Connector.chosen(role)) {
            Broker broker = rig.broker(connector);
            brokers.add(broker);
            traffic.add(new Traffic(broker, rig.name(connector), broker.newTopic()));
        }
        return traffic;
    }

    private List<Load> loads() {
        return Stream.concat(sources.values().stream(), targets.values().stream())
                .toList();
    }

    @AfterEach
    void stopTheLoad() {
        loads().forEach(Load::close);
        brokers.forEach(Broker::start);
    }

    @Test
    void killingTheBrokersLosesNothingShowsAsDegradedAndHoldsUpNoOtherCollector() throws Exception {
        brokers.forEach(Broker::kill);

        for (Traffic each : sources.keySet()) {
            assertThat(rig.awaitDegraded("Collector", each.name(), "BrokerUnreachable"))
                    .contains("127.0.0.1", "cannot be reached");
        }
        targets.keySet()
                .forEach(each -> rig.awaitDegraded("Executor", each.name(), "BrokerUnreachable", "CircuitOpen"));
        post("bystander", "{\"bystander\":1}");
        eventually().until(() -> arrived().contains("{\"bystander\":1}"));
        brokers.stream()
                .map(broker -> CompletableFuture.runAsync(broker::start, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThatAllThatWasAcknowledgedArrives();
        sources.keySet().forEach(each -> rig.awaitDegraded("Collector", each.name(), ""));
        targets.keySet().forEach(each -> rig.awaitDegraded("Executor", each.name(), ""));
    }

    @Test
    void killingHermesLosesNothingAndStoresNothingTwice() throws Exception {
        rig.hermes().kill();
        rig.hermes().start();

        assertThatAllThatWasAcknowledgedArrives();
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

    private static Set<String> sent(Traffic traffic) throws Exception {
        return traffic.broker().read(traffic.topic()).stream()
                .map(Published::text)
                .collect(toSet());
    }
}
