package io.hermes.rules.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.collector.Verify;
import io.hermes.rules.webhook.Refusal.Reason;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guard is a function, so nothing here connects. */
class UrlGuardTest {
    @ParameterizedTest
    @CsvSource({
        "AmazonSns, https://sns.eu-west-1.amazonaws.com/SimpleNotificationService-01ab.pem, true",
        "AmazonSns, https://sns.us-gov-west-1.amazonaws.com/a.pem, true",
        "AmazonSns, https://sns.eu-west-1.amazonaws.com/a.pem?Action=GetTopicAttributes, false",
        "AmazonSns, https://sns.s3-website-us-east-1.amazonaws.com/a.pem, false",
        "AmazonSns, https://sns.cn-north-1.amazonaws.com.cn/a.pem, true",
        "AmazonSns, https://sns.us-gov-west-1.amazonaws.com/?Action=ConfirmSubscription&Action=GetTopicAttributes, false",
        "AmazonSns, https://sns.eu-west-1.amazonaws.com/?Action=Unsubscribe, false",
        "AmazonSns, http://sns.eu-west-1.amazonaws.com/a.pem, false",
        "AmazonSns, https://sns.s3-us-west-2.amazonaws.com/a.pem, false",
        "AmazonSns, https://sns.s3.amazonaws.com/a.pem, false",
        "AmazonSns, https://sns.eu-west-1.amazonaws.com.example.org/a.pem, false",
        "AmazonSns, https://sns.eu-west-1.amazonaws.com@example.org/a.pem, false",
        "AmazonSns, https://example.org#@sns.eu-west-1.amazonaws.com/a.pem, false",
        "AmazonSns, https://example.org\\@sns.eu-west-1.amazonaws.com/a.pem, false",
        "AmazonSns, https://sns.eu-west-1.amazonaws.com:8443/a.pem, false",
        "AmazonSns, file:///a.pem, false",
        "AmazonSns, a.pem, false",
        "PayPal, https://api-m.paypal.com/v1/notifications/certs/CERT-1-a, true",
        "PayPal, https://api.sandbox.paypal.com/v1/notifications/certs/CERT-1-a, true",
        "PayPal, https://api.paypal.com/v1/notifications/certs/../../x, false",
        "PayPal, https://api.paypal.com/v1/notifications/certs/CERT-1?next=1, false",
        "PayPal, https://apixpaypal.com/v1/notifications/certs/CERT-1, false",
        "PayPal, https://www.paypal.com/v1/notifications/certs/CERT-1, false"
    })
    void onlyAProvidersOwnKeysAreFetched(Verify.Type type, String url, boolean admitted) {
        var guard = new UrlGuard(
                Providers.file(type).provider().signatures().get(0).keyUrl().pattern());

        assertThat(guard.admit(url).isPresent()).isEqualTo(admitted);
    }

    @Test
    void aLoosePatternStillHoldsTheHost() {
        var guard = new UrlGuard("https://.*\\.example\\.com/.*");

        assertThat(guard.admit("https://keys.example.com/1")).isPresent();
        assertThat(guard.admit("https://example.org/keys.example.com/1")).isEmpty();
        assertThat(guard.admit("https://keys.example.com/%2e%2e/1")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "https://.*/.*, has no domain",
        "https://[\\w.]+\\.com/k, has no domain",
        "https://keys.example\\.com/k, any character",
        "https://.*example\\.com/k, any character"
    })
    void aPatternThatAStrangersHostFitsIsAMistake(String pattern, String why) {
        assertThatThrownBy(() -> UrlGuard.check(pattern)).hasMessageContaining(why);
        UrlGuard.check("https://.*\\.example\\.com/a.b");
    }

    @Test
    void noKeyIsAskedForAnotherHostOrAnotherTopic() {
        var vector = Providers.file(Verify.Type.AmazonSns).vectors().get(0);
        Webhook webhook = Vectors.webhook(Verify.Type.AmazonSns, vector, same -> same);

        for (String body : List.of(
                vector.body().replace("amazonaws.com", "example.org"),
                vector.body().replace(":orders", ":other"))) {
            assertThatThrownBy(() -> webhook.keyRequest(Webhooks.post(body), Webhooks.NOW))
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.reason()).isEqualTo(Reason.WRONG_CREDENTIALS));
        }
    }
}
