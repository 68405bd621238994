package io.hermes.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.Sasl;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.kind.PodAccess;
import io.hermes.runtime.net.HostGuard;
import io.hermes.testkit.Yaml;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaLoginChecksTest {
    private static final String MSK = "b-1.shop.ab12cd.c2.kafka.eu-west-1.amazonaws.com:9098";
    private static final String OAUTH =
            "oauth2: {tokenUrl: 'http://[::1]:8080/t', clientId: c, clientSecretRef: {name: s, key: k}}";

    private static ExecutorSpec spec(String server, String settings) {
        String kind = "kafka: {bootstrapServers: ['" + server + "'], " + settings.replace("CLIENT", OAUTH) + "}";
        return Rules.parse(Yaml.executor("out", kind)).executor("out").orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sasl: {username: u}                                      | set username and passwordSecretRef
            sasl: {mechanism: OAuth}                                 | set oauth2 and the mechanism OAuth together
            sasl: {mechanism: OAuth, username: u, CLIENT}            | or neither
            sasl: {mechanism: OAuth, aws: {}, CLIENT}                | aws needs the mechanism AwsIam
            sasl: {mechanism: OAuth, extensions: {a_b: c}, CLIENT}   | name has only letters
            sasl: {mechanism: AwsIam, extensions: {a: b}}, tls: {}   | need the mechanism OAuth
            sasl: {mechanism: AwsIam}                                | AwsIam needs TLS
            sasl: {mechanism: AwsIam}, tls: {}                       | names no AWS region; set aws.region
            """)
    void aMistakeIsNamedWithItsRemedy(String settings, String remedy) {
        assertThatThrownBy(() -> spec("k:9092", settings)).hasMessageContainingAll("spec.kafka.sasl", remedy);
    }

    @Test
    void onlyAwsIamWithoutKeysUsesThePodsIdentity() {
        assertThat(Kinds.EXECUTORS.podAccess(spec(MSK, "tls: {}, sasl: {mechanism: AwsIam}")))
                .containsExactly(PodAccess.IDENTITY);
        assertThat(Kinds.EXECUTORS.podAccess(spec(MSK, "sasl: {mechanism: OAuth, CLIENT}")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sasl: {mechanism: OAuth, CLIENT}",
                "tls: {}, sasl: {mechanism: AwsIam, aws: {region: r, stsUrl: 'http://127.0.0.1:8080'}}"
            })
    void theGuardJudgesWhereTokensComeFrom(String settings) {
        Sasl sasl = spec(MSK, settings).kafka().sasl();
        var cluster = new KafkaCluster(
                "out", List.of("192.0.2.1:9092"), null, sasl, ref -> Optional.of(new byte[] {'s'}), () -> {
                    throw new AssertionError("nothing may be called");
                });

        assertThatThrownBy(() -> HostGuard.of(Set.of()).checkHosts(cluster.hosts()))
                .isInstanceOf(HostGuard.RefusedException.class);
    }
}
