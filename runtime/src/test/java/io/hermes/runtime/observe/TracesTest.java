package io.hermes.runtime.observe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.TestRuntime;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TracesTest {
    private static final String ENDPOINT = "otel.exporter.otlp.endpoint";
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String SENDER = "00f067aa0ba902b7";

    private final Target target = new Target();
    private final Target otlp = new Target();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        System.clearProperty(ENDPOINT);
        System.clearProperty("otel.propagators");
        target.close();
        otlp.close();
    }

    /** Gives the span ids, as stored with the event and as sent to the target. */
    private String[] deliver() {
        try (var hermes = new TestRuntime(folder)
                .start(Yaml.OPEN_COLLECTOR
                        + Yaml.http("out", target, "")
                        + Yaml.route(
                                "all", "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}}]"))) {
            hermes.post(
                    "/hooks/in",
                    "{\"id\": \"e1\"}",
                    "traceparent",
                    "00-" + TRACE + "-" + SENDER + "-01",
                    "tracestate",
                    "vendor=1");
            hermes.awaitCount("succeeded", 1);
            Target.Request call = target.requests().get(0);
            assertThat(call.header("traceparent")).startsWith("00-" + TRACE).endsWith("-01");
            assertThat(call.header("tracestate")).isEqualTo("vendor=1");
            return new String[] {
                hermes.api("/events/e1").at("/headers/traceparent").asText().substring(36, 52),
                call.header("traceparent").substring(36, 52)
            };
        }
    }

    @Test
    void withoutAnExporterTheSendersParentPassesThrough() {
        assertThat(deliver()).containsOnly(SENDER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"b3", "b3multi"})
    void b3HeadersAreReadAndSent(String propagator) {
        System.setProperty(ENDPOINT, otlp.url());
        System.setProperty("otel.propagators", propagator);
        boolean single = propagator.equals("b3");
        try (var hermes = new TestRuntime(folder)
                .start(Yaml.OPEN_COLLECTOR
                        + Yaml.http("out", target, "")
                        + Yaml.route(
                                "all", "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: out}}]"))) {
            hermes.post(
                    "/hooks/in",
                    "{\"id\": 1}",
                    single
                            ? new String[] {"b3", TRACE + "-" + SENDER + "-1"}
                            : new String[] {"X-B3-TraceId", TRACE, "X-B3-SpanId", SENDER, "X-B3-Sampled", "1"});
            hermes.awaitCount("succeeded", 1);
        }

        Target.Request call = target.requests().get(0);
        String sent = single ? call.header("b3") : call.header("X-B3-TraceId") + "-" + call.header("X-B3-SpanId");
        assertThat(sent)
                .startsWith(call.header("traceparent").substring(3, 52))
                .startsWith(TRACE)
                .doesNotContain(SENDER);
        assertThat(otlp.requests()).isNotEmpty();
    }

    @Test
    void withOneTheSpansJoinTheSenderToTheTarget() {
        System.setProperty(ENDPOINT, otlp.url());

        String[] spans = deliver();

        String exported = otlp.requests().stream()
                .map(request -> new String(request.body(), ISO_8859_1))
                .collect(Collectors.joining());
        assertThat(otlp.requests()).allMatch(request -> request.uri().getPath().equals("/v1/traces"));
        assertThat(exported)
                .contains("receive in", "deliver out", "hermes.event.id")
                .doesNotContain("unknown_service");
        // In OTLP's protobuf, a span's own id is followed by its trace state and then by its parent's id.
        assertThat(HexFormat.of().formatHex(exported.getBytes(ISO_8859_1)))
                .containsPattern("1208" + spans[0] + ".{20}2208" + SENDER)
                .containsPattern("1208" + spans[1] + ".{20}2208" + spans[0]);
    }
}
