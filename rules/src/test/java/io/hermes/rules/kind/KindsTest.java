package io.hermes.rules.kind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.testkit.Yaml;
import org.junit.jupiter.api.Test;

/** The connectors are not on this module's class path. */
class KindsTest {
    @Test
    void aKindWithoutItsConnectorIsNamedAndTrustedWithNothing() {
        ExecutorSpec spec = Rules.parse(Yaml.executor("it", "redis: {url: 'redis://r', list: l}"))
                .executor("it")
                .orElseThrow();

        assertThat(Kinds.EXECUTORS.summary("it", spec)).isEqualTo("redis");
        assertThat(Kinds.EXECUTORS.podAccess(spec)).containsExactlyInAnyOrder(PodAccess.values());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new MissingKind("redis").preview(spec.redis()))
                .withMessageStartingWith("the connector for the kind redis is not installed");
    }
}
