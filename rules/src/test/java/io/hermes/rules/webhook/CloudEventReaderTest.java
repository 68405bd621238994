package io.hermes.rules.webhook;

import static io.hermes.rules.webhook.Webhooks.post;
import static io.hermes.rules.webhook.Webhooks.webhook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cloudevents.CloudEvent;
import io.cloudevents.jackson.JsonFormat;
import io.hermes.rules.event.Message;
import io.hermes.testkit.Corpus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CloudEventReaderTest {
    private static final String REQUIRED = "\"specversion\":\"1.0\",\"id\":\"1\",\"source\":\"/s\",\"type\":\"t\"";
    private static final Webhook OPEN = webhook("None");

    private static Message structured(String json) throws Refusal {
        return OPEN.decode(post(json, "Content-Type", "Application/CloudEvents+JSON; charset=utf-8"))
                .get(0);
    }

    private static List<Message> batch(String json) throws Refusal {
        return OPEN.decode(post(json, "Content-Type", "application/cloudevents-batch+json"));
    }

    private static Message binary(String subject) throws Refusal {
        return OPEN.decode(post(
                        "hi",
                        "ce-specversion",
                        "1.0",
                        "ce-id",
                        "1",
                        "ce-source",
                        "/s",
                        "ce-type",
                        "t",
                        "ce-subject",
                        subject,
                        "Content-Type",
                        "text/plain"))
                .get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{ \"n\" : 1.10, \"é\":[ 590518626939830271 ] }",
                "1e400",
                "-0",
                "\"a\\u0041\\\"\"",
                "true",
                "null",
                "[]"
            })
    void dataKeepsItsBytesWhereverItStands(String data) throws Refusal {
        String first = "{\"data\" : " + data + " ," + REQUIRED + "}";
        String last = "{\"subject\":\"汉\"," + REQUIRED + ",\"data\":" + data + "}";

        List<Message> messages = new ArrayList<>(batch("\uFEFF[" + first + ",\n" + last + "]"));
        messages.add(structured(last));

        assertThat(messages).hasSize(3).allSatisfy(message -> {
            assertThat(message.problem()).isNull();
            assertThat(message.body().bytes()).asString(UTF_8).isEqualTo(data);
        });
    }

    @Test
    void attributesBecomeIdentityKeyAndHeaders() throws Refusal {
        Message message = structured(
                "{" + REQUIRED
                        + ",\"partitionkey\":\"k\",\"n\":7,\"hermeshops\":3,\"datacontenttype\":\"text/plain\",\"data\":\"a\\nb\"}");

        assertThat(List.of(message.id(), message.source(), message.type(), message.key()))
                .containsExactly("1", "/s", "t", "k");
        assertThat(message.headers())
                .containsAllEntriesOf(Map.of("ce-n", "7", "hermes-hops", "3", "content-type", "text/plain"));
        assertThat(message.body().payload()).isEqualTo("a\nb");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"Euro%20%E2%82%AC+1|Euro €+1", "%2541|%41", "\"a \\\"b\\\"\"|a \"b\"", "100%|100%"})
    void binaryAttributesAreUnquotedAndDecodedOnce(String sent, String read) throws Refusal {
        assertThat(binary(sent).headers()).containsEntry("ce-subject", read);
        assertThat(binary(sent).body().payload()).isEqualTo("hi");
    }

    @Test
    void aBinaryAttributeMustBeUtf8() throws Refusal {
        assertThat(binary("%C0%A0").problem()).contains("ce-subject is not percent-encoded UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"specversion":"1.0","source":"s","type":"t"} | id is missing
            {@,"specversion":"9"}                         | 9
            {@,"time":"noon"}                             | time
            {@,"Bad":"x"}                                 | Bad
            {@,"x":{}}                                    | x must be a string
            {@,"data":1,"data_base64":"AA=="}             | both data and data_base64
            {@,"data_base64":"!"}                         | not base64
            7                                             | must be a JSON object
            """)
    void anInvalidEventKeepsItsBytesAndSpoilsNoOther(String event, String problem) throws Refusal {
        String invalid = event.replace("@", REQUIRED);

        List<Message> messages = batch("[" + invalid + ",{" + REQUIRED + "}]");

        assertThat(messages.get(0).problem()).contains(problem);
        assertThat(messages.get(0).body().bytes()).asString(UTF_8).isEqualTo(invalid);
        assertThat(messages.get(1).problem()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[", "[{\"id\":", "{}", "[] []"})
    void aBatchThatIsNoArrayIsKeptWhole(String json) throws Refusal {
        assertThat(batch(json)).singleElement().satisfies(message -> {
            assertThat(message.problem()).isNotNull();
            assertThat(message.body().bytes()).asString(UTF_8).isEqualTo(json);
        });
    }

    @Test
    void aBatchHasAtMostAThousandEvents() throws Refusal {
        assertThat(batch(Collections.nCopies(1000, "{" + REQUIRED + "}").toString()))
                .hasSize(1000);
        assertThatThrownBy(() -> batch(Collections.nCopies(1001, "{}").toString()))
                .hasMessageContaining("more than 1000 events");
    }

    @Test
    void theHandshakeConsentsToTheOrigin() {
        var request = WebhookRequest.of("OPTIONS", "/", Map.of("WebHook-Request-Origin", "grid.example"), new byte[0]);

        assertThat(OPEN.probe(request, Webhooks.NOW).orElseThrow().headers())
                .containsEntry("WebHook-Allowed-Origin", "grid.example")
                .containsEntry("WebHook-Allowed-Rate", "*");
    }

    @Test
    void theSdksSamplesReadAsTheSdkReadsThem() throws Exception {
        List<Path> valid = Corpus.jsonFiles("cloudevents/json").stream()
                .filter(file -> !file.getFileName().toString().matches(".*(fail|invalid|upper_case).*"))
                .toList();
        assertThat(valid).hasSize(13);
        for (Path file : valid) {
            CloudEvent expected = new JsonFormat().deserialize(Files.readAllBytes(file));
            Message message = structured(Files.readString(file));

            assertThat(Arrays.asList(
                            message.problem(),
                            message.id(),
                            message.type(),
                            message.source(),
                            message.headers().get("ce-subject")))
                    .containsExactly(
                            null,
                            expected.getId(),
                            expected.getType(),
                            expected.getSource().toString(),
                            expected.getSubject());
            assertThat(message.body().bytes())
                    .isEqualTo(
                            expected.getData() == null
                                    ? new byte[0]
                                    : expected.getData().toBytes());
        }
    }
}
