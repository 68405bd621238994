package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChainTest extends EngineTest {
    private String executors() {
        return Yaml.http("stock", target, "") + Yaml.http("ledger", target, "") + Yaml.http("notice", target, "");
    }

    private static String chain(String more, String... actions) {
        return Yaml.route(
                "all", "match: {collectors: [in]}, " + more + " actions: [" + String.join(", ", actions) + "]");
    }

    private static String action(String name, String more) {
        return "{name: " + name + ", executorRef: {name: " + name + "}, " + more + "}";
    }

    @Test
    void aChainThatFailsAtItsSecondActionIsFixedAndResumesThere() {
        target.answer(request -> Target.Answer.of(200, "{\"reservation\": 590518626939830271}"));
        String stock = action("stock", "");
        String notice = action("notice", "");
        start(executors()
                + chain("", stock, action("ledger", "body: {json: {r: '${steps.stock.output.reservtion}'}}"), notice));
        send("a");
        hermes.awaitCount("dead", 1);
        assertThat(hermes.get("/api/v1/events/" + refs("dead").get(0)).body()).contains("TemplateFailed", "reservtion");

        apply(executors()
                + chain("", stock, action("ledger", "body: {json: {r: '${steps.stock.output.reservation}'}}"), notice));
        replay("dead", DeliveryFilter.UNFINISHED);

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).containsExactly("stock:a", "ledger:a", "notice:a");
        assertThat(target.requests().get(1).text()).isEqualTo("{\"r\":590518626939830271}");
        assertThat(keys()).doesNotHaveDuplicates();
    }

    @Test
    void aChainBranchesOnAStatusAndReadsAHeaderAlsoWhenOneActionIsReplayed() {
        target.answer(request -> request.uri().getPath().endsWith("stock")
                ? new Target.Answer(
                        404, Map.of("Location", "/new/7", "Set-Cookie", "session=0123456789", "X-Other", "unasked"), "")
                : Target.Answer.of(200, "{}"));
        start(
                executors().replaceFirst("url: ", "succeededWhen: 'response.status in [200, 404]', url: ")
                        + chain(
                                "",
                                action("stock", ""),
                                action("notice", "when: 'steps.stock.response.status == 200'"),
                                action(
                                        "ledger",
                                        "when: 'steps.stock.response.status == 404', body: {text: '${steps.stock.response.headers.location} ${steps.stock.response.headers[?\"set-cookie\"]}'}")));
        send("a");
        hermes.awaitCount("succeeded", 1);
        assertThat(target.requests())
                .hasSize(2)
                .last()
                .extracting(Target.Request::text)
                .isEqualTo("/new/7 session=0123456789");
        assertThat(hermes.get("/api/v1/events/" + refs("succeeded").get(0)).body())
                .contains("the target answered 404")
                .doesNotContain("0123456789", "unasked");

        replay("succeeded", new DeliveryFilter(null, "ledger", null, true, any -> true));
        awaitRest();
        assertThat(calls()).as(hermes.get("/api/v1/events?limit=1").body()).hasSize(3);
        assertThat(target.requests().get(2).text()).isEqualTo("/new/7 ");
    }

    @Test
    void aTemplateSeesTheKeyThatItsCallCarries() {
        start(executors()
                + chain(
                        "",
                        action("stock", "body: {text: '${idempotency_key}'}"),
                        action("ledger", "body: {text: '${idempotency_key}'}")));
        send("a");
        hermes.awaitCount("succeeded", 1);

        assertThat(target.requests())
                .extracting(Target.Request::text)
                .hasSize(2)
                .isEqualTo(keys());
    }

    @Test
    void aRefusedActionsStatusReachesTheNextOne() {
        failOn("stock", 410);
        start(executors()
                + chain(
                        "",
                        action("stock", "continueOnFailure: true"),
                        action("ledger", "body: {text: '${steps.stock.response.status}'}")));
        send("a");
        awaitRest();

        assertThat(target.requests().get(1).text()).isEqualTo("410");
    }

    @Test
    void progressIsKeptByNameWhenActionsAreReordered() {
        failOn("ledger", 500);
        start(executors() + chain("", action("stock", ""), action("ledger", "")));
        send("a");
        awaitRest();

        target.answer(200);
        apply(executors() + chain("", action("notice", ""), action("ledger", ""), action("stock", "")));
        advance(Duration.ofSeconds(10));

        assertThat(calls()).containsExactly("stock:a", "ledger:a", "ledger:a", "notice:a");
    }

    @Test
    void continueOnFailureGoesOnAndKeepsTheDeadLetter() {
        failOn("stock", 400);
        start(executors()
                + chain(
                        "",
                        action("stock", "continueOnFailure: true"),
                        action("ledger", "when: \"steps.stock.status == 'succeeded'\""),
                        action("notice", "")));
        send("a");
        awaitRest();
        assertThat(calls()).containsExactly("stock:a", "notice:a");
        assertThat(hermes.count("dead")).isEqualTo(1);

        target.answer(200);
        replay("dead", DeliveryFilter.UNFINISHED);

        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).containsExactly("stock:a", "notice:a", "stock:a");
    }

    @Test
    void parallelActionsDoNotWaitForEachOther() {
        failOn("stock", 400);
        start(executors()
                + chain(
                        "actionOrder: Parallel,",
                        action("stock", ""),
                        action("ledger", ""),
                        action("notice", "when: 'false'")));
        send("a");
        awaitRest();

        assertThat(calls()).containsExactlyInAnyOrder("stock:a", "ledger:a");
        assertThat(keys()).doesNotHaveDuplicates();
        assertThat(hermes.count("dead")).isEqualTo(1);
    }

    @Test
    void aRerouteMatchesAfreshAndSkipsWhatSucceeded() {
        start(executors() + chain("", action("stock", "")));
        send("a");
        hermes.awaitCount("succeeded", 1);

        apply(executors()
                + chain("", action("stock", ""), action("ledger", ""))
                + Yaml.route("new", "actions: [" + action("notice", "") + "]"));
        assertThat(hermes.hermes()
                        .manualChanges()
                        .reroute(refs("succeeded"), false)
                        .changed())
                .isEqualTo(1);
        awaitRest();

        assertThat(calls()).containsExactlyInAnyOrder("stock:a", "ledger:a", "notice:a");
        assertThat(hermes.hermes()
                        .manualChanges()
                        .reroute(refs("succeeded"), false)
                        .changed())
                .isZero();
        assertThat(hermes.count("succeeded")).isEqualTo(1);
    }

    @Test
    void anUnmatchedEventIsRoutedByItsReplay() {
        start(out(""));
        assertThat(send("a")).isEqualTo("unmatched");

        apply(TO_OUT + out(""));
        assertThat(deliveries()).as("a new route starts with later events").isEmpty();
        replay("unmatched", DeliveryFilter.UNFINISHED);

        hermes.awaitCount("succeeded", 1);
        assertThat(hermes.count("unmatched")).isZero();
    }

    @Test
    void renamingARouteReplaysNothing() {
        start(TO_OUT + out(""));
        send("before");
        hermes.awaitCount("succeeded", 1);

        apply(TO_OUT.replace("name: all", "name: renamed") + out(""));
        send("after");
        awaitRest();

        assertThat(calls()).containsExactly("out:before", "out:after");
    }

    @Test
    void twoRoutesWithOneActionNameHaveKeysOfTheirOwn() {
        start(TO_OUT + TO_OUT.replace("name: all", "name: twin") + out(""));
        send("a");
        awaitRest();

        assertThat(keys()).hasSize(2).doesNotHaveDuplicates();
    }
}
