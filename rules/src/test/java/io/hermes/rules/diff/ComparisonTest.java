package io.hermes.rules.diff;

import static io.hermes.rules.Samples.event;
import static io.hermes.rules.Samples.resource;
import static io.hermes.rules.Samples.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.hermes.rules.admit.Rules;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Rules IN_FORCE =
            Rules.parse(resource("Executor", "out", "http: {url: 'http://a.example/'}") + over(5));

    private static String over(int amount) {
        return route("big", "match: {allOf: [{field: $.payload.n, op: gt, value: " + amount + "}]}");
    }

    private static Difference compare(String yaml, boolean prune) {
        Comparison comparison = Comparison.of(IN_FORCE, yaml, prune);
        return IntStream.rangeClosed(1, 10)
                .mapToObj(n -> comparison.compare(Map.of("ref" + n, event("t", "{\"n\": " + n + "}"))))
                .reduce(Difference.NONE, Difference::plus);
    }

    private static List<String> changes(Difference difference) {
        return Lists.transform(
                difference.changes(), change -> change.effect() + " " + change.route() + " " + change.events());
    }

    @Test
    void countsAndSamplesTheEventsThatLoseADelivery() {
        Difference difference = compare(over(9), false);

        assertThat(difference)
                .extracting(Difference::examined, Difference::affected, Difference::newlyUnmatched)
                .containsExactly(10L, 4L, 4L);
        assertThat(changes(difference)).containsExactly("lost big 4");
        assertThat(difference.changes().get(0).samples())
                .extracting(Difference.Example::ref)
                .containsExactly("ref6", "ref7", "ref8");
    }

    @Test
    void theSameRulesChangeNothing() {
        assertThat(compare(over(5), true).changes()).isEmpty();
    }

    @Test
    void aRouteThatIsLeftOutStaysUnlessPruned() {
        assertThat(changes(compare(route("all", "match: {}"), false))).containsExactly("gained all 10");
        assertThat(changes(compare(route("all", "match: {}"), true))).containsExactly("lost big 5", "gained all 10");
    }

    @Test
    void seesChangedRequestsAndTemplatesThatWouldFail() {
        assertThat(changes(compare(
                        resource("Executor", "out", "http: {url: 'http://a.example/${100 / (payload.n - 7)}'}"),
                        false)))
                .containsExactly("broken big 1", "changed big 4");
    }

    @Test
    void anOrderingKeyThatWouldFailBreaksTheDelivery() {
        String ordered = over(5).replace("match:", "ordering: {key: '${100 / (payload.n - 7)}'}, match:");

        assertThat(changes(compare(ordered, false))).containsExactly("broken big 1");
    }

    @Test
    void aChangeToAnActionThatNeedsAnEarlierOutputIsNoted() {
        String chain = resource("Executor", "out", "http: {url: 'http://a.example/'}")
                + resource("Executor", "next", "http: {url: 'http://b.example/'}")
                + resource(
                        "Route",
                        "chain",
                        "match: {}, actions: [{name: a, executorRef: {name: out}},"
                                + " {name: b, executorRef: {name: next}, body: {text: '${steps.a.output.id}'}}]");
        Function<String, List<String>> notes = yaml -> Comparison.of(Rules.parse(chain), yaml, false)
                .compare(Map.of("ref", event("t", "{}")))
                .notes();

        assertThat(notes.apply(chain.replace("a.example", "c.example"))).isEmpty();
        for (String edited : List.of(chain.replace("b.example", "c.example"), chain.replace("output.id", "output.n"))) {
            assertThat(notes.apply(edited)).singleElement().asString().contains("action b of the route chain");
        }
    }

    @Test
    void refusesWhatWouldNotBeAdmitted() {
        assertThatThrownBy(() -> compare(route("big", "match: {expression: 'payload.n >'}"), false))
                .hasMessageContaining("HermesRoute/big spec.match.expression");
    }
}
