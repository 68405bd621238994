package io.hermes.connectors.sqs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.kind.AwsChecks;
import io.hermes.rules.kind.Kinds;
import io.hermes.testkit.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqsKindsTest {
    private static final String URL = "https://sqs.eu-west-1.amazonaws.com/123456789012/orders";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            queueUrl: orders                                      | queueUrl | write one like https://sqs.
            queueUrl: 'https://me:pw@sqs.example/1/q'             | queueUrl | not a queue's URL
            queueUrl: 'https://sqs.example/1/q'                   | queueUrl | sqs.example names no AWS region; set aws.region
            queueUrl: 'http://mq/1/q', aws: {region: r}, tls: {}  | queueUrl | tls has no effect
            queueUrl: 'https://sqs.eu-west-1.amazonaws.com/q'     | queueUrl | the id of the queue's account
            queueUrl: URL, key: k                                 | key      | a standard queue keeps no order
            queueUrl: URL, headers: {AWS.trace: x}                | headers  | SQS takes no attribute named
            queueUrl: URL, headers: {a: a, b: b, c: c, d: d, e: e, f: f, g: g, h: h} | headers | has room for 7
            queueUrl: URL, aws: {accessKeySecretRef: {name: a, key: b}} | aws | together
            """)
    void aMistakeIsNamedWithItsRemedy(String settings, String field, String remedy) {
        assertThatThrownBy(() -> Rules.parse(
                        Yaml.executor("out", "sqs: {" + settings.replace(": URL", ": '" + URL + "'") + "}")))
                .hasMessageContainingAll("spec.sqs." + field, remedy)
                .hasMessageNotContaining("pw@");
    }

    @Test
    void aVisibilityTimeoutThatSqsWouldRefuseIsAMistake() {
        assertThatThrownBy(() ->
                        Rules.parse(Yaml.collector("in", "sqs: {queueUrl: '" + URL + "', visibilityTimeout: 13h}")))
                .hasMessageContaining("from 2s to 12h");
    }

    @ParameterizedTest
    @CsvSource({
        "sqs.eu-west-1.amazonaws.com, eu-west-1",
        "sqs-fips.us-gov-west-1.amazonaws.com, us-gov-west-1",
        "sqs.cn-north-1.amazonaws.com.cn, cn-north-1",
        "vpce-0a1-b2.sqs.us-east-2.vpce.amazonaws.com, us-east-2",
        "ap-southeast-1.queue.amazonaws.com, ap-southeast-1",
        "sqs.us-west-2.api.aws, us-west-2",
        "b-1.shop.ab12cd.c2.kafka.eu-central-1.amazonaws.com, eu-central-1"
    })
    void aHostNamesItsRegion(String host, String region) {
        assertThat(AwsChecks.region(null, host)).isEqualTo(region);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                                              | [IDENTITY]
            aws: {roleArn: 'arn:aws:iam::123456789012:role/r'}                              | [IDENTITY]
            aws: {accessKeySecretRef: {name: a, key: b}, secretKeySecretRef: {name: a, key: c}} | []
            """)
    void aLoginWithoutKeysUsesThePodsIdentity(String login, String access) {
        String kind = "sqs: {queueUrl: '" + URL + "', " + login + "}";
        Rules rules = Rules.parse(Yaml.collector("it", kind) + Yaml.executor("it", kind));

        assertThat(Kinds.COLLECTORS.podAccess(rules.collector("it").orElseThrow()))
                .hasToString(access);
        assertThat(Kinds.EXECUTORS.podAccess(rules.executor("it").orElseThrow()))
                .hasToString(access);
    }
}
