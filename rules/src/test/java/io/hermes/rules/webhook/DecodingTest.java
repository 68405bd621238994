package io.hermes.rules.webhook;

import static io.hermes.rules.webhook.Webhooks.NOW;
import static io.hermes.rules.webhook.Webhooks.post;
import static io.hermes.rules.webhook.Webhooks.verdict;
import static io.hermes.rules.webhook.Webhooks.webhook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.event.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecodingTest {
    private static final String FORM = "application/x-www-form-urlencoded";

    private static Message decode(String type, WebhookRequest request) throws Refusal {
        return webhook(type, "whsec_c2VjcmV0").decode(request).get(0);
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        var compressed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(compressed)) {
            out.write(bytes);
        }
        return compressed.toByteArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GitHub           | X-GitHub-Delivery          | X-GitHub-Event  | issues        | {"action": "opened"} | issues.opened
            GitHub           | X-GitHub-Delivery          | X-GitHub-Event  | push          | {}                   | push
            GitLab           | Idempotency-Key            | X-Gitlab-Event  | Push Hook     | {}                   | Push Hook
            Shopify          | X-Shopify-Webhook-Id       | X-Shopify-Topic | orders/create | {}                   | orders/create
            StandardWebhooks | webhook-id                 | X-Other         | -             | {"type": "a.b"}      | a.b
            Twilio           | I-Twilio-Idempotency-Token | X-Other         | -             | {}                   |
            """)
    void aProviderGivesTheIdAndTheType(
            String provider, String idHeader, String header, String value, String body, String type) throws Refusal {
        Message message = decode(provider, post(body, idHeader, "d-1", header, value));

        assertThat(message.id()).isEqualTo("d-1");
        assertThat(message.type()).isEqualTo(type);
    }

    @Test
    void gitHubsFormModeKeepsItsBytesAndReadsAsJson() throws Refusal {
        String form = "payload=" + URLEncoder.encode("{\"action\": \"opened\", \"title\": \"a+b & c\"}", UTF_8);

        Message message = decode("GitHub", post(form, "Content-Type", FORM, "X-GitHub-Event", "issues"));

        assertThat(message.type()).isEqualTo("issues.opened");
        assertThat(message.body().bytes()).asString(UTF_8).isEqualTo(form);
    }

    @Test
    void unsignedHeadersCannotRenameAProvidersEvent() throws Refusal {
        Message message = decode(
                "Stripe",
                post(
                        "{\"id\": \"evt_1\", \"type\": \"a\"}",
                        "ce-specversion",
                        "1.0",
                        "ce-id",
                        "2",
                        "ce-source",
                        "s",
                        "ce-type",
                        "b"));

        assertThat(Arrays.asList(message.id(), message.type(), message.source()))
                .containsExactly("evt_1", "a", null);
    }

    @Test
    void slackHandshakesAreAnsweredAndCommandsAreEvents() throws Refusal {
        Webhook slack = webhook("Slack", "s");
        var challenge = post("{\"type\": \"url_verification\", \"challenge\": \"c\\\"\"}");
        var command = post("command=%2Fdeploy&trigger_id=1.2", "Content-Type", FORM);

        assertThat(slack.handshake(challenge, slack.decode(challenge), NOW)
                        .orElseThrow()
                        .body())
                .isEqualTo("{\"challenge\":\"c\\\"\"}");
        assertThat(slack.probe(post("ssl_check=1&token=t", "Content-Type", FORM), NOW))
                .isPresent();
        assertThat(slack.probe(command, NOW)).isEmpty();
        assertThat(slack.decode(command).get(0))
                .extracting(Message::id, Message::type)
                .containsExactly("1.2", "/deploy");
    }

    @Test
    void onlyTheSenderItselfGetsItsOwnAnswer() throws Refusal {
        WebhookRequest other = post("", "User-Agent", "curl/8", "Content-Type", FORM);

        for (Webhook webhook : List.of(webhook("Twilio", "s"), webhook("Slack", "s"))) {
            assertThat(webhook.acknowledgement(other, webhook.decode(other), NOW))
                    .isEmpty();
        }
    }

    @Test
    void credentialsAreKnownByNameOrByValue() throws Refusal {
        var request = post(
                "/in?access_token=a&Sig=b&k=long-secret&long-secret&page=1&page=2",
                new byte[0],
                "X-Api-Key",
                "c",
                "Referer",
                "/?k=long-secret",
                "X-Shop",
                "7");

        Message message = webhook("Bearer", "long-secret").decode(request).get(0);

        assertThat(message.query()).isEqualTo(Map.of("page", "1,2"));
        assertThat(message.headers()).isEqualTo(Map.of("x-shop", "7", "hermes-method", "POST", "hermes-path", "/in"));
    }

    @Test
    void gzipIsSignedAsSentAndStoredInflated() throws Exception {
        Webhook webhook = webhook("GitHub", "s");
        var signed = webhook.sign(
                post(
                        "/",
                        gzip("{\"action\": \"a\"}".getBytes(UTF_8)),
                        "Content-Encoding",
                        "GZIP",
                        "X-GitHub-Event",
                        "e"),
                NOW);

        assertThat(verdict(webhook, signed, NOW)).isEqualTo("s/0");
        assertThat(webhook.decode(signed).get(0).type()).isEqualTo("e.a");
        assertThat(webhook.decode(signed).get(0).headers()).doesNotContainKey("content-encoding");
    }

    @Test
    void brokenGzipIsKeptAndABombOrAnUnknownEncodingIsRefused() throws Exception {
        Webhook webhook = webhook("None");
        byte[] cut = Arrays.copyOf(gzip(new byte[1000]), 15);
        var bomb = post("/", gzip(new byte[5 << 20]), "Content-Encoding", "gzip");

        Message kept =
                webhook.decode(post("/", cut, "Content-Encoding", "gzip")).get(0);
        assertThat(kept.problem()).startsWith("the body is not valid gzip");
        assertThat(kept.body().bytes()).isEqualTo(cut);
        assertThatThrownBy(() -> webhook.decode(bomb, bytes -> {
                    throw new AssertionError("memory was taken");
                }))
                .hasMessage("The body inflates to more than the limit of 1048576 bytes.");
        assertThatThrownBy(() -> webhook.decode(post("x", "Content-Encoding", "br")))
                .hasMessageContaining("Send gzip");
    }
}
