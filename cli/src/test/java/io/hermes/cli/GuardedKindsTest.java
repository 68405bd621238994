package io.hermes.cli;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.net.HostGuard;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardedKindsTest {
    private static final List<String> BROKERS = List.of(
            "redis: {url: 'redis://127.0.0.1:PORT', list: l}",
            "sqs: {queueUrl: 'http://127.0.0.1:PORT/1/q', aws: {region: r, accessKeySecretRef: {name: aws, key: k},"
                    + " secretKeySecretRef: {name: aws, key: k}}}",
            "kafka: {bootstrapServers: ['127.0.0.1:PORT'], topic: t}",
            "rocketmq: {nameServers: ['127.0.0.1:PORT'], topic: t}");
    private static final String EMAIL =
            "email: {host: 127.0.0.1, port: PORT, from: a@example.com, to: [b@example.com]}";

    private static String target(String name, String spec) {
        return Yaml.executor(name, spec)
                + Yaml.route(
                        name, "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: " + name + "}}]");
    }

    @Test
    void noConnectorOfAnAttachedNamespaceReachesASidecar(@TempDir Path folder) throws IOException {
        try (var sidecar = ServerSocketChannel.open();
                var hermes = new TestRuntime(folder)) {
            sidecar.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            var team = new StringBuilder(
                    Yaml.OPEN_COLLECTOR + Yaml.secret("aws", "k", "made-up-key") + target("email", EMAIL));
            for (String broker : BROKERS) {
                String kind = broker.substring(0, broker.indexOf(':'));
                team.append(target(kind, broker))
                        .append(Yaml.collector(
                                kind, kind.equals("kafka") ? broker.replace("topic: t", "topics: [t]") : broker));
            }
            String yaml = team.toString().replace("PORT", "" + sidecar.socket().getLocalPort());
            hermes.guard(HostGuard.of(Set.of())).start(Teams.runtime("names: [billing]") + Teams.in("billing", yaml));
            hermes.post("/hooks/billing/in", "{\"id\": \"1\"}");

            eventually().untilAsserted(() -> {
                assertThat(hermes.api("/groups?by=cause").path("items"))
                        .hasSize(BROKERS.size() + 1)
                        .allMatch(group -> group.toString().contains("AddressRefused"));
                assertThat(hermes.api("/health").path("troubles"))
                        .filteredOn(trouble -> trouble.path("kind").asText().equals("HermesCollector"))
                        .hasSize(BROKERS.size())
                        .allMatch(trouble -> trouble.path("reason").asText().equals("AddressRefused"));
            });
            assertThat(sidecar.accept()).isNull();
        }
    }
}
