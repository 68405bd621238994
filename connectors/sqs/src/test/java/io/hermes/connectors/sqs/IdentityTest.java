package io.hermes.connectors.sqs;

import static io.hermes.connectors.sqs.Queues.SQS;
import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hermes.rules.event.Json;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.Target;
import io.hermes.testkit.brokers.SigV4;
import io.hermes.testkit.brokers.Sqs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.SdkSystemSetting;

/** Plays STS and the agent of EKS Pod Identity. The SDK reads system properties as it does the variables that EKS sets. */
class IdentityTest {
    private static final String ROLE = "arn:aws:iam::123456789012:role/orders";

    private final Rig rig = Queues.rig();
    private final Target aws = new Target();
    private final List<String> properties = new ArrayList<>();
    private final String queue = SQS.newTopic();

    @BeforeAll
    static void leaveARealIdentityAlone() {
        assumeTrue(
                System.getenv().keySet().stream()
                        .noneMatch(name -> name.matches("AWS_(ACCESS_KEY|WEB_IDENTITY|CONTAINER)_.*")),
                "this machine has an AWS identity");
    }

    @AfterEach
    void close() {
        rig.close();
        aws.close();
        properties.forEach(System::clearProperty);
    }

    private void set(SdkSystemSetting setting, Object value) {
        properties.add(setting.property());
        System.setProperty(setting.property(), value.toString());
    }

    private Executor executor(String login) {
        return rig.executor("{sqs: {%s, aws: {region: %s, stsUrl: '%s', %s}}}"
                .formatted(SQS.address(queue), Sqs.REGION, aws.url(), login));
    }

    private String send(Executor executor) {
        Outcome outcome = Rig.run(executor, rig.call("{}"));
        return (Rig.verdict(outcome) + " " + outcome.message()).strip();
    }

    /** Makes a key that SQS takes, and gives it as STS does. */
    private static Target.Answer grant(String action, String id, Duration life) {
        SQS.keys().put(id, "secret-" + id);
        return Target.Answer.of(200, """
                <%sResponse><%1$sResult><Credentials><AccessKeyId>%s</AccessKeyId><SecretAccessKey>secret-%2$s</SecretAccessKey>
                <SessionToken>session</SessionToken><Expiration>%s</Expiration></Credentials></%1$sResult></%1$sResponse>""".formatted(action, id, Instant.now().plus(life)));
    }

    @Test
    void irsaTradesTheTokenFileForKeysAndReadsItAgainWhenTheyExpire(@TempDir Path folder) throws IOException {
        Path token = Files.writeString(folder.resolve("token"), "first");
        set(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE, token);
        set(SdkSystemSetting.AWS_ROLE_ARN, ROLE);
        aws.answer(request -> request.text().contains("WebIdentityToken=first")
                ? grant("AssumeRoleWithWebIdentity", "irsa1", Duration.ofSeconds(30))
                : grant("AssumeRoleWithWebIdentity", "irsa2", Duration.ofHours(1)));
        Executor executor = executor("");
        assertThat(send(executor)).isEqualTo("SUCCEEDED");

        Files.writeString(token, "second");
        eventually()
                .until(() -> send(executor).equals("SUCCEEDED") && SQS.keys().containsKey("irsa2"));
        SQS.keys().remove("irsa1");
        int asked = aws.requests().size();

        assertThat(send(executor)).isEqualTo("SUCCEEDED");
        assertThat(aws.requests())
                .hasSize(asked)
                .allMatch(request -> request.text().contains("role%2Forders"));
    }

    @Test
    void podIdentityAsksItsAgentWithTheTokenFileAndThenAssumesTheRole(@TempDir Path folder) throws IOException {
        set(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_FULL_URI, aws.url() + "/v1/credentials");
        set(
                SdkSystemSetting.AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE,
                Files.writeString(folder.resolve("token"), "of-the-pod"));
        aws.answer(request -> {
            if (request.method().equals("GET") && "of-the-pod".equals(request.header("Authorization"))) {
                return Target.Answer.of(
                        200,
                        Json.text(Map.of(
                                "AccessKeyId",
                                "pod",
                                "SecretAccessKey",
                                "secret-pod",
                                "Token",
                                "pod-session",
                                "Expiration",
                                Instant.now().plusSeconds(21_600).toString())));
            }
            boolean signed = SigV4.signer(
                            request::header, request.body(), Sqs.REGION + "/sts", Map.of("pod", "secret-pod"))
                    .isPresent();
            return signed
                            && "pod-session".equals(request.header("X-Amz-Security-Token"))
                            && request.text().contains("ExternalId=shop")
                    ? grant("AssumeRole", "role", Duration.ofHours(1))
                    : Target.Answer.of(
                            403,
                            "<ErrorResponse><Error><Code>AccessDenied</Code><Message>not trusted</Message></Error></ErrorResponse>");
        });

        assertThat(send(executor("roleArn: '" + ROLE + "', externalId: shop"))).isEqualTo("SUCCEEDED");
        assertThat(send(executor("roleArn: '" + ROLE + "'")))
                .startsWith("UNREACHABLE AuthenticationFailed")
                .contains("not trusted");
        assertThat(send(executor("")))
                .as("the pod's own key is not known to SQS")
                .contains("AuthenticationFailed");
        SQS.keys().put("pod", "secret-pod");
        assertThat(send(executor(""))).isEqualTo("SUCCEEDED");
    }

    @Test
    void aPodWithoutAnIdentityIsToldHowToGetOne() {
        assertThat(send(executor("")))
                .startsWith("UNREACHABLE AuthenticationFailed")
                .contains("IRSA or EKS Pod Identity");
    }
}
