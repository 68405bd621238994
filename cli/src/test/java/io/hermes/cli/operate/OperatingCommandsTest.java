package io.hermes.cli.operate;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.hermes.cli.rules.Run;
import io.hermes.runtime.Hermes;
import io.hermes.runtime.Settings;
import io.hermes.runtime.admin.AdminTokens;
import io.hermes.runtime.net.ServerCertificate;
import io.hermes.runtime.reload.Sources;
import io.hermes.testkit.Docs;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Ports;
import io.hermes.testkit.SelfSigned;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operating commands against a real runtime. */
class OperatingCommandsTest {
    private record Listening(int port, int adminPort) implements Endpoints {}

    private final Target target = new Target();

    @TempDir
    Path folder;

    private Hermes runtime;
    private Endpoints endpoints;
    private Optional<ServerCertificate> certificate = Optional.empty();

    @BeforeEach
    void start() throws IOException {
        String reading = "event: {id: '${payload.id}', type: '${payload.type}'}";
        Path manifests = Files.writeString(
                folder.resolve("shop.yaml"),
                Yaml.secret("hook", "key", "a-webhook-secret")
                        + Yaml.collector(
                                "shop",
                                "webhook: {verify: {type: Hmac, hmac: {header: X-Signature}, secretRefs: [{name: hook, key: key}]}}, "
                                        + reading)
                        + Yaml.collector("open", "webhook: {verify: {type: None}}, " + reading)
                        + Yaml.http("warehouse", target, "")
                        + Yaml.route(
                                "orders",
                                "match: {eventTypes: ['order.*']}, actions: [{name: ship, executorRef: {name: warehouse}}]"));
        start(manifests);
    }

    private void start(Path manifests) throws IOException {
        runtime = Hermes.start(new Settings(
                new Sources(List.of(manifests), Optional.empty(), Map.of()),
                Optional.empty(),
                folder,
                new Settings.Storage(Optional.empty(), Optional.empty(), Optional.empty()),
                new Settings.Ports("127.0.0.1", 0, 0, certificate),
                new Settings.Access(
                        AdminTokens.keptIn(folder).and(AdminTokens.of(Endpoints.ADMIN_TOKEN)),
                        false,
                        folder.resolve("plugins")),
                Optional.empty()));
        endpoints = new Listening(runtime.port(), runtime.adminPort());
    }

    @AfterEach
    void stop() {
        target.close();
        runtime.close();
        certificate.ifPresent(ServerCertificate::close);
    }

    private Run at(String url, Object... args) {
        return Run.hermes(Stream.concat(
                        Stream.of(args), Stream.of("--url", url, "--token-file", folder.resolve(AdminTokens.FILE)))
                .toArray());
    }

    private Run hermes(Object... args) {
        return at(endpoints.adminUrl(), args);
    }

    private JsonNode json(Object... args) throws IOException {
        return Endpoints.JSON.readTree(
                hermes(Stream.concat(Stream.of(args), Stream.of("-o", "json")).toArray())
                        .out());
    }

    private void order(String id) {
        assertThat(hermes("send", "shop", "-d", "{\"id\": \"" + id + "\", \"type\": \"order.paid\"}")
                        .out())
                .isEqualTo("accepted " + id + "\n");
    }

    private static String timeless(String output) {
        return output.replaceAll("\\d{4}-\\d\\d-\\d\\d [\\d:]{8}|[0-9a-f-]{36}|[\\d.]+m?s +|TOOK +", "_");
    }

    @Test
    void anHttpsPortIsVerifiedAgainstTheGivenCa() throws Exception {
        Path tls = SelfSigned.in(folder.resolve("tls"), "IP:127.0.0.1").folder();
        runtime.close();
        certificate = Optional.of(new ServerCertificate(tls));
        start(folder.resolve("shop.yaml"));
        String url = "https://127.0.0.1:" + runtime.adminPort();

        assertThat(at(url, "events").err()).contains("give --ca-file");
        assertThat(at(url.replace("https:", "http:"), "events").err()).contains("write https://");
        assertThat(at(
                                url,
                                "send",
                                "open",
                                "-d",
                                "{\"id\": \"a\", \"type\": \"order.paid\"}",
                                "--ca-file",
                                tls.resolve("tls.crt"))
                        .out())
                .isEqualTo("accepted a\n");
    }

    @Test
    void aRepeatIsFoundReadAndSent() throws IOException {
        for (String row : List.of("first", "second")) {
            endpoints.post("/hooks/open", "{\"id\": \"o-1\", \"type\": \"order.paid\", \"row\": \"" + row + "\"}");
        }
        String ref = json("trace", "o-1").path("ref").asText();

        assertThat(hermes("events", "--repeated").out()).contains("o-1");
        assertThat(hermes("trace", "o-1").out()).contains("Not delivered", "\"second\"");
        assertThat(hermes("send-repeat", "o-1").err()).contains("--all");
        assertThat(hermes("send-repeat", "o-1", "--all").out()).contains("is now the event");

        assertThat(target.await(2)).anyMatch(request -> request.text().contains("second"));
        assertThat(hermes("trace", ref).out()).contains("Sent as");
        assertThat(hermes("send-repeat", "o-1", "--all").err()).contains("no repeat that is still to be sent");
        assertThat(hermes("send-repeat", "o-1", "nonsense").err()).contains("which is a UUID");
    }

    @Test
    void theExamplesInTheDocsRun() throws IOException {
        target.answer(request -> Target.Answer.of(422, "unknown SKU"));
        order("order-7");
        order("order-8");
        endpoints.awaitCount("dead", 2);
        target.answer(200);

        for (String session : Splitter.on("$ hermes ")
                .omitEmptyStrings()
                .split(Docs.blocks("operating.md", "console").get(0))) {
            String[] commandAndOutput = session.split("\n", 2);
            Run run = hermes((Object[]) commandAndOutput[0].split(" ", -1));
            assertThat(timeless(run.out())).as(run.err()).isEqualTo(timeless(commandAndOutput[1]));
            assertThat(run.exit()).isZero();
        }

        endpoints.awaitCount("succeeded", 2);
        assertThat(hermes("status").out()).contains("2 succeeded").containsPattern("warehouse +http +ready");
        assertThat(json("jobs").path("items").findValuesAsText("kind")).containsExactly("replay", "send", "send");
    }

    @Test
    void escapesAndDigitsShowAsTextInEveryCommand() throws IOException {
        String escapes = "\033[2J\r" + (char) 0x9b + (char) 0x202e;
        String id = "a/../b?c=%41 " + escapes;
        String body = "{\"id\": " + Endpoints.JSON.writeValueAsString(id)
                + ", \"type\": \"order.\\u001b]0;x\", \"n\": 590518626939830271}";
        target.answer(request -> Target.Answer.of(422, "no" + escapes));
        endpoints.post("/hooks/open", body);
        endpoints.post("/hooks/open", "{" + escapes);
        endpoints.awaitCount("dead", 1);

        for (List<String> command : List.of(
                List.of("events"),
                List.of("events", "--group-by", "type"),
                List.of("trace", id),
                List.of("tail", "--count", "2"),
                List.of("trace", "missing" + escapes),
                List.of("cancel", "--id", id, "--dry-run"),
                List.of("explain", id))) {
            for (String format : List.of("text", "json")) {
                Run run = hermes(
                        Stream.concat(command.stream(), Stream.of("-o", format)).toArray());
                assertThat(run.out() + run.err())
                        .as("%s", command)
                        .containsIgnoringCase("\\u001b")
                        .doesNotContainPattern("[\\p{Cc}\\x{202e}&&[^\\n]]");
            }
        }
        assertThat(hermes("trace", id, "--save-body", folder.resolve("body")).out())
                .contains("590518626939830271");
        assertThat(folder.resolve("body")).usingCharset("UTF-8").hasContent(body);
        assertThat(json("trace", id).path("id").asText()).isEqualTo(id);
    }

    @Test
    void tailPrintsWhatArrivesAfterItStarted() {
        var tail = CompletableFuture.supplyAsync(() -> hermes("tail", "--status", "unmatched", "--count", 11));
        var sent = new AtomicInteger();

        eventually().until(() -> {
            endpoints.post("/hooks/open", "{\"id\": \"e" + sent.incrementAndGet() + "\", \"type\": \"other\"}");
            return tail.isDone();
        });

        assertThat(tail.join().out().lines())
                .hasSize(11)
                .doesNotHaveDuplicates()
                .allMatch(line -> line.contains("unmatched"));
    }

    @Test
    void eventsAreChangedByIdAndErasingByFilterNeedsAYes() throws IOException {
        target.answer(422);
        order("one");
        order("two");
        endpoints.awaitCount("dead", 2);

        assertThat(hermes("cancel", "one").out()).isEqualTo("1 event cancelled.\n");
        assertThat(hermes("cancel", "one").exit())
                .as("nothing was left to cancel")
                .isOne();
        Run unconfirmed = hermes("erase", "--collector", "shop");
        assertThat(unconfirmed.err()).contains("add --yes to erase 2 events", "id, type, source and key stay");
        assertThat(unconfirmed.exit()).isEqualTo(2);
        assertThat(json("erase", "--collector", "shop", "--yes").path("changed").asInt())
                .isEqualTo(2);
        assertThat(hermes("trace", "two").out()).contains("Body: erased", "cancelled");

        order("three");
        order("four");
        String job = json("replay", "--status", "cancelled,dead", "--rate", 1, "--no-wait")
                .path("id")
                .asText();
        assertThat(hermes("jobs", "--abort", job).out()).contains("aborted by admin");
    }

    @Test
    void sendReadsAFileAsExplainDoes() throws IOException {
        Path order = Files.writeString(folder.resolve("order.json"), "{\"id\": \"filed\", \"type\": \"order.paid\"}");

        assertThat(hermes("send", "shop", "-d", "@" + order).out()).isEqualTo("accepted filed\n");
        refused(hermes("send", "shop", "-d", order), 2, "write --data @");
    }

    @Test
    void aMistakeGetsItsRemedyAndItsExitCode() throws IOException {
        order("twin");
        endpoints.post("/hooks/open", "{\"id\": \"twin\", \"type\": \"other\"}");
        Path wrong = Files.writeString(folder.resolve("wrong"), "not-the-token");

        refused(hermes("trace", "twin"), 2, "name one by its ref");
        refused(hermes("trace", "absent"), 1, "no stored event");
        refused(hermes("events", "--status", "failed"), 2, "use one of dead");
        refused(hermes("replay"), 2, "--status dead");
        refused(hermes("cancel", "--collector", "shop", "--key", ""), 2, "key is empty");
        refused(hermes("send", "shop"), 2, "give the body");
        refused(hermes("send", "shop", "-d", "{"), 1, "HTTP 400");
        refused(at(endpoints.url(), "status"), 1, "usually port 9090");
        refused(at("127.0.0.1:" + Ports.free(), "status"), 1, "nothing listens there");
        refused(
                Run.hermes("status", "--url", endpoints.adminUrl(), "--token-file", wrong),
                2,
                "--token-file: the token is missing or not known");
        assertThat(Run.hermes("completion").out()).contains("complete -F", "--group-by", "--reroute");
    }

    @Test
    void aReplayOfEventsWithoutActionsSuggestsToReroute() {
        endpoints.post("/hooks/open", "{");

        assertThat(hermes("replay", "--status", "undecodable").err()).contains("Add --reroute");
        assertThat(hermes("replay", "--status", "undecodable", "--reroute").err())
                .doesNotContain("Add --reroute");
    }

    @Test
    void statusNamesTheOwnerOfAStoreThatRefusesTheRuntime() throws IOException {
        runtime.close();
        Path manifests = Files.writeString(
                folder.resolve("bank.yaml"),
                Yaml.resource("HermesRuntime", "default, namespace: bank", "database: {sqlite: {}}"));
        start(manifests);

        refused(hermes("status"), 1, "belongs to the runtime default, and this one is bank/default");
        refused(hermes("status", "-o", "json"), 1, "--take-over-from default");
    }

    private static void refused(Run run, int exit, String remedy) {
        assertThat(run.out() + run.err()).contains(remedy);
        assertThat(run.exit()).as(remedy).isEqualTo(exit);
    }
}
