package io.hermes.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.kind.Kinds;
import io.hermes.testkit.Yaml;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the descriptors say of some settings, for kubectl and for a runtime that is shared. */
class DescriptorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            webhook: {verify: {type: None}}                        | /hooks/it       | []
            webhook: {path: /in, verify: {type: None}}             | /in             | []
            timer: {every: 5m}                                     | timer 5m        | []
            timer: {schedule: '0 2 * * *'}                         | timer 0 2 * * * | []
            file: {directory: /drop}                               | file /drop      | [DISK]
            kafka: {bootstrapServers: ['k:9092'], topics: [a, b]}  | kafka a,b       | []
            rocketmq: {nameServers: ['r:9876'], topic: a}          | rocketmq a      | []
            redis: {url: 'redis://r', stream: a}                   | redis a         | []
            """)
    void ofACollector(String settings, String summary, String podAccess) {
        CollectorSpec spec =
                Rules.parse(Yaml.collector("it", settings)).collector("it").orElseThrow();

        assertThat(Kinds.COLLECTORS.summary("it", spec)).isEqualTo(summary);
        assertThat(Kinds.COLLECTORS.podAccess(spec)).hasToString(podAccess);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            http: {url: 'https://shop.example/in?token=t'}   | https://shop.example/in | []
            http: {urlSecretRef: {name: s, key: k}}          | http                    | []
            slack: {urlSecretRef: {name: s, key: k}}         | slack                   | []
            email: {host: smtp.example, from: a@example.com} | email smtp.example      | []
            kafka: {bootstrapServers: ['k:9092']}            | kafka                   | []
            rocketmq: {nameServers: ['r:9876'], topic: a}    | rocketmq a              | []
            redis: {url: 'redis://r', list: a}               | redis a                 | []
            queue: {tokenSecretRefs: [{name: s, key: k}]}    | /queues/it              | []
            script: {interpreter: sh, source: 'true'}        | script sh               | [RIGHTS]
            plugin: {name: folder}                           | plugin folder           | [RIGHTS]
            file: {path: /out}                               | file /out               | [DISK]
            """)
    void ofAnExecutor(String settings, String summary, String podAccess) {
        ExecutorSpec spec =
                Rules.parse(Yaml.executor("it", settings)).executor("it").orElseThrow();

        assertThat(Kinds.EXECUTORS.summary("it", spec)).isEqualTo(summary);
        assertThat(Kinds.EXECUTORS.podAccess(spec)).hasToString(podAccess);
    }
}
