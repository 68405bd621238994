package io.hermes.rules.webhook;

import static io.hermes.rules.webhook.Webhooks.NOW;
import static io.hermes.rules.webhook.Webhooks.post;
import static io.hermes.rules.webhook.Webhooks.verdict;
import static io.hermes.rules.webhook.Webhooks.webhook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class VerificationTest {
    static final String SECRET = "whsec_c2VjcmV0IG9uZQ==";
    static final List<String> TIMED =
            List.of("Stripe", "Slack", "StandardWebhooks", "Hmac, hmac: {header: X-Mac, timestampHeader: X-Time}");
    static final List<String> UNTIMED = List.of(
            "GitHub",
            "Shopify",
            "Twilio",
            "Hmac, hmac: {header: X-Mac, algorithm: SHA512, encoding: Base64, prefix: 'v1 '}");
    static final List<String> TOKENS =
            List.of("GitLab", "Bearer", "Bearer, bearer: {header: X-Pass}", "Bearer, bearer: {queryParameter: pass}");

    private static final String FORM = "application/x-www-form-urlencoded";

    private static WebhookRequest withBody(WebhookRequest request, String body) {
        return new WebhookRequest("POST", request.path(), request.query(), request.headers(), body.getBytes(UTF_8));
    }

    private static String hex(String text) {
        return Hashing.hmacSha256(SECRET.getBytes(UTF_8))
                .hashString(text, UTF_8)
                .toString();
    }

    @Test
    @SuppressWarnings("unchecked")
    void thePublishedVectorsVerifyAndFailWhenAltered() throws IOException {
        var vectors = (List<Map<String, String>>) Json.read(Files.readAllBytes(Corpus.path("signatures/vectors.json")));
        List<String> verified = new ArrayList<>();
        for (Map<String, String> vector : vectors) {
            String signature = vector.get("signature");
            String time = vector.getOrDefault("timestamp", "0");
            List<String> typeAndHeaders = switch (vector.get("scheme")) {
                case "github" -> List.of("GitHub", "X-Hub-Signature-256", signature);
                case "slack" -> List.of("Slack", "X-Slack-Signature", signature, "X-Slack-Request-Timestamp", time);
                case "standard-webhooks" ->
                    List.of(
                            "StandardWebhooks",
                            "webhook-signature",
                            signature,
                            "webhook-timestamp",
                            time,
                            "webhook-id",
                            vector.get("id"));
                case "twilio-form" -> List.of("Twilio", "X-Twilio-Signature", signature, "Content-Type", FORM);
                case "twilio-json" ->
                    List.of("Twilio", "X-Twilio-Signature", signature, "Content-Type", "application/json");
                default -> List.of();
            };
            if (!typeAndHeaders.isEmpty()) {
                Webhook webhook = webhook(typeAndHeaders.get(0), vector.get("secret"));
                var request = post(
                        vector.getOrDefault("url", "/"),
                        vector.get("body").getBytes(UTF_8),
                        typeAndHeaders.stream().skip(1).toArray(String[]::new));
                Instant then = Instant.ofEpochSecond(Long.parseLong(time));
                verified.add(verdict(webhook, request, then));
                assertThat(verdict(webhook, withBody(request, vector.get("body") + "0"), then))
                        .isEqualTo("wrong_credentials");
            }
        }
        assertThat(verified).hasSize(6).containsOnly("s/0");
    }

    @ParameterizedTest
    @FieldSource({"TIMED", "UNTIMED", "TOKENS"})
    void anyListedKeyPassesAndNoOtherAndNoCredentialIsKept(String verify) throws Refusal {
        WebhookRequest plain = post("{\"a\": 1}");
        WebhookRequest signed = webhook(verify, SECRET).sign(plain, NOW);
        Webhook rotating = webhook(verify, "whsec_b3RoZXI=", SECRET);

        assertThat(verdict(rotating, signed, NOW)).isEqualTo("s/1");
        assertThat(verdict(webhook(verify, "whsec_b3RoZXI="), signed, NOW)).isEqualTo("wrong_credentials");
        assertThat(verdict(rotating, plain, NOW)).isEqualTo("missing_credentials");
        Message stored = rotating.decode(signed).get(0);
        assertThat(stored.headers().keySet())
                .allMatch(name -> name.matches("host|hermes-(method|path)|webhook-id|.*time.*"));
        assertThat(stored.query()).doesNotContainKey("pass");
    }

    @ParameterizedTest
    @FieldSource({"TIMED", "UNTIMED"})
    void anAlteredBodyIsRefused(String verify) {
        Webhook webhook = webhook(verify, SECRET);

        assertThat(verdict(webhook, withBody(webhook.sign(post("{\"a\": 1}"), NOW), "{\"a\":1}"), NOW))
                .isEqualTo("wrong_credentials");
    }

    @ParameterizedTest
    @FieldSource("TIMED")
    void aTimestampMayBeOffByTheToleranceAndNoMore(String verify) {
        Webhook webhook = webhook(verify, SECRET);
        WebhookRequest signed = webhook.sign(post("{}"), NOW);

        assertThat(List.of(-301, -300, 300, 301))
                .map(seconds -> verdict(webhook, signed, NOW.plusSeconds(seconds)))
                .containsExactly("stale_timestamp", "s/0", "s/0", "stale_timestamp");
        assertThat(verdict(webhook(verify + ", tolerance: 1h", SECRET), signed, NOW.plusSeconds(3600)))
                .isEqualTo("s/0");
    }

    @Test
    void aCustomLayoutMayUseMillisecondsItsOwnSeparatorAndCapitals() {
        Webhook webhook = webhook(
                "Hmac, hmac: {header: X-Mac, timestampHeader: X-Time, timestampSeparator: ':', tolerance: 10s}",
                SECRET);
        String millis = Long.toString(NOW.toEpochMilli());
        var request = post("{}", "X-Time", millis, "X-Mac", hex(millis + ":{}").toUpperCase(Locale.ROOT));

        assertThat(verdict(webhook, request, NOW)).isEqualTo("s/0");
        assertThat(verdict(webhook, request, NOW.plusSeconds(11))).isEqualTo("stale_timestamp");
    }

    @Test
    void stripeTakesAnyV1AndNoV0() {
        Webhook stripe = webhook("Stripe", SECRET);
        String time = "t=" + NOW.getEpochSecond();
        String good = hex(NOW.getEpochSecond() + ".{}");

        assertThat(verdict(stripe, post("{}", "Stripe-Signature", time + ",v1=zz,v1=" + good), NOW))
                .isEqualTo("s/0");
        assertThat(verdict(stripe, post("{}", "Stripe-Signature", time + ",v1=00,v0=" + good), NOW))
                .isEqualTo("wrong_credentials");
        assertThat(verdict(stripe, post("{}", "Stripe-Signature", "v1=" + good), NOW))
                .isEqualTo("malformed_credentials");
    }

    @Test
    void standardWebhooksTakesAPublicKeyAndSvixNames() throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Signature signer = Signature.getInstance("Ed25519");
        signer.initSign(pair.getPrivate());
        signer.update(("m1." + NOW.getEpochSecond() + ".{}").getBytes(UTF_8));
        Base64.Encoder base64 = Base64.getEncoder();
        Webhook webhook = webhook(
                "StandardWebhooks",
                "whpk_"
                        + base64.encodeToString(
                                Arrays.copyOfRange(pair.getPublic().getEncoded(), 12, 44)));
        var request = post(
                "{}",
                "svix-id",
                "m1",
                "svix-timestamp",
                Long.toString(NOW.getEpochSecond()),
                "svix-signature",
                "v1,AAAA v1a,AAAA v1a," + base64.encodeToString(signer.sign()));

        assertThat(verdict(webhook, request, NOW)).isEqualTo("s/0");
        assertThat(webhook.decode(request).get(0).id()).isEqualTo("m1");
        assertThat(verdict(webhook, withBody(request, "[]"), NOW)).isEqualTo("wrong_credentials");
    }

    @Test
    void twilioIsCheckedAgainstThePublicUrlWithOrWithoutItsPort() {
        byte[] form = "To=%2B1&Body=hi".getBytes(UTF_8);
        String signature = webhook("Twilio", SECRET)
                .sign(post("https://example.com:443/sms?a=1", form, "Content-Type", FORM), NOW)
                .header("x-twilio-signature");
        var proxied = post("http://hermes:8080/sms?a=1", form, "Content-Type", FORM, "X-Twilio-Signature", signature);

        assertThat(verdict(webhook("Twilio", SECRET), proxied, NOW)).isEqualTo("wrong_credentials");
        assertThat(verdict(webhook("Twilio", SECRET), proxied.withHeader("x-forwarded-host", "example.com"), NOW))
                .isEqualTo("s/0");
        assertThat(verdict(webhook("Twilio, publicUrl: 'https://example.com/sms'", SECRET), proxied, NOW))
                .isEqualTo("s/0");
    }

    @Test
    void twiliosSignatureOfAUrlAloneCoversNoBody() {
        Webhook twilio = webhook("Twilio", SECRET);
        WebhookRequest empty = twilio.sign(post("", "Content-Type", FORM), NOW);

        assertThat(verdict(twilio, withBody(empty.withHeader("content-type", "application/json"), "{}"), NOW))
                .isEqualTo("wrong_credentials");
    }

    @Test
    void basicComparesUserAndPassword() {
        Webhook basic = webhook("Basic", "ann:pä:ss");

        assertThat(verdict(basic, post("", "Authorization", "basic YW5uOnDDpDpzcw=="), NOW))
                .isEqualTo("s/0");
        assertThat(verdict(basic, post("", "Authorization", "Basic Ym9iOnDDpDpzcw=="), NOW))
                .isEqualTo("wrong_credentials");
        assertThat(verdict(basic, post("", "Authorization", "Bearer YW5uOnDDpDpzcw=="), NOW))
                .isEqualTo("malformed_credentials");
    }

    @ParameterizedTest
    @CsvSource({
        "Basic,password,is not user:password",
        "StandardWebhooks,whsec_!,is not whsec_ followed by base64",
        "GitHub,'',is empty"
    })
    void aKeyThatCannotWorkIsNamedAndNeverQuoted(String type, String secret, String fault) {
        Webhook webhook = webhook(type, secret);

        assertThat(webhook.canVerify()).isFalse();
        assertThat(webhook.unusableKeys()).containsExactly("the key s/0 " + fault);
    }
}
