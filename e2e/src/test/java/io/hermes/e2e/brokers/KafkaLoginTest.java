package io.hermes.e2e.brokers;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Kafka;
import io.hermes.testkit.brokers.server.BearerTokens;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Logs in with tokens, on the way from a webhook through a topic to the target. */
class KafkaLoginTest {
    private static final String SECRET = "client-s3cret";

    @RegisterExtension
    final Rig rig = new Rig();

    private final Target issuer = new Target();
    private Kafka kafka;
    private String topic;
    private String in;
    private String out;

    @BeforeEach
    void makeATopic() {
        kafka = (Kafka) rig.broker(Connector.KAFKA);
        topic = kafka.newTopic();
        in = rig.name("kafka");
        out = rig.name("kafka");
    }

    @AfterEach
    void stopTheIssuer() {
        issuer.close();
    }

    private void apply(String sasl, String secret) throws IOException {
        String flows = rig.source(in, kafka.collector(topic), "") + Rig.sink(out, kafka, topic, Rig.QUICK_TO_RETRY, "");
        rig.apply(kafka.secret()
                + Yaml.secret("login", "secret", secret)
                + Yaml.secret("access", "id", "AKIDEXAMPLE")
                + flows.replaceAll("sasl: \\{.*?}}", "sasl: {" + sasl + "}"));
    }

    private String oauth(String cluster) {
        return """
                mechanism: OAuth, extensions: {logicalCluster: %s}, oauth2: {tokenUrl: '%s/token', clientId: hermes, \
                clientSecretRef: {name: login, key: secret}, scopes: [kafka], credentialsIn: Body}""".formatted(cluster, issuer.url());
    }

    private void awaitBoth(String reason) {
        rig.awaitFault("Collector", in, reason);
        rig.awaitFault("Executor", out, reason);
    }

    private void awaitArrival(int count) {
        assertThat(rig.target().await(count)).hasSize(count);
        rig.awaitDegraded("Collector", in, "");
        rig.awaitDegraded("Executor", out, "");
    }

    /** An unsigned JWT, whose times the broker checks. Its answer always promises the given life. */
    private static Target.Answer token(int endsInSeconds, int promisedSeconds) {
        long now = Instant.now().getEpochSecond();
        String claims = "{\"sub\":\"hermes\",\"iat\":%d,\"exp\":%d}".formatted(now - 60, now + endsInSeconds);
        String jwt = Stream.of("{\"alg\":\"none\"}", claims, "")
                .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
                .collect(Collectors.joining("."));
        return Target.Answer.of(200, "{\"access_token\":\"%s\",\"expires_in\":%d}".formatted(jwt, promisedSeconds));
    }

    @Test
    void oauthNamesAnIssuerThatRefusesAndATokenThatIsRefusedAndRecoversFromBoth() throws Exception {
        issuer.answer(request -> Target.Answer.of(401, "unknown client in " + request.text()));
        apply(oauth(BearerTokens.CLUSTER), SECRET);
        assertThat(rig.awaitDegraded("Collector", in, "TokenUnavailable"))
                .contains("401", "unknown client", "scope=kafka")
                .doesNotContain(SECRET);
        rig.awaitDegraded("Executor", out, "TokenUnavailable");
        rig.hermes().post("/hooks/" + out, "{}");

        issuer.answer(request -> token(-30, 3600));
        awaitBoth("AuthenticationFailed");

        issuer.answer(request -> token(3, 2));
        awaitArrival(1);
        int issued = issuer.requests().size();
        eventually().until(() -> issuer.requests().size() >= issued + 4);
        rig.hermes().post("/hooks/" + out, "{}");
        awaitArrival(2);
        assertThat(rig.hermes().log()).doesNotContain(SECRET, "eyJhbGci");
    }

    @Test
    void oauthSendsItsExtensions() throws Exception {
        issuer.answer(request -> token(3600, 3600));
        apply(oauth("another"), SECRET);

        assertThat(rig.awaitDegraded("Collector", in, "AuthenticationFailed")).contains("no such cluster");
    }

    @Test
    void awsIamIsRefusedWithAWrongKeyAndGoesOnWithTheRightOne() throws Exception {
        String iam = "mechanism: AwsIam, aws: {region: eu-west-1, accessKeySecretRef: {name: access, key: id},"
                + " secretKeySecretRef: {name: login, key: secret}}";
        apply(iam, "wrong");
        awaitBoth("AuthenticationFailed");
        rig.hermes().post("/hooks/" + out, "{}");

        apply(iam, BearerTokens.SECRET_KEY);

        awaitArrival(1);
    }
}
