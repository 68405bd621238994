package io.hermes.rules.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hermes.rules.Samples;
import io.hermes.rules.admit.Admission;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.admit.Verdict;
import io.hermes.rules.diff.Comparison;
import io.hermes.rules.diff.Difference;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Explanation.RouteReport;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.Resources;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What {@code explain} and {@code diff} say of {@code cancelOn}, {@code after} and {@code notBefore}. */
class OverTimePreviewsTest {
    private static final String PLAIN = Samples.resource("Executor", "x", "log: {}") + route("finance", "", "");
    private static final String CANCEL_ON =
            "cancelOn: {key: '${payload.order}', eventTypes: [order.paid]}, after: [finance, audit],";
    private static final String RULES = PLAIN + route("release", CANCEL_ON, "notBefore: '${payload.at}'");
    private static final Event CREATED =
            Samples.event("order.created", "{\"order\": \"A-4711\", \"at\": \"2031-05-06T09:00:00+02:00\"}");
    private static final Event PAID = Samples.event("order.paid", "{\"order\": \"A-4711\"}");

    private static String route(String name, String fields, String action) {
        return Samples.resource(
                "Route",
                name,
                "match: {eventTypes: [order.created]}, " + fields + " actions: [{name: a, executorRef: {name: x}, "
                        + action + "}]");
    }

    private static RouteReport release(Event event, String... hidden) {
        return Explainer.explain(Rules.parse(RULES), event.redacting(List.of(hidden))).routes().stream()
                .filter(route -> route.name().equals("release"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void anExplanationSaysWhatWaitsAndWhatCancels() {
        assertThat(release(CREATED).overTime())
                .containsExactly(
                        "It waits until the route finance has succeeded.",
                        "It does not wait for the route audit, which has nothing to do for this event.",
                        "It is cancelled by an event of type order.paid with the key A-4711.");
        assertThat(release(CREATED).actions().get(0).reason()).isEqualTo("not before 2031-05-06T07:00:00Z");
        assertThat(release(PAID).result()).isEqualTo(Explanation.Result.cancels);
        assertThat(release(PAID).overTime())
                .containsExactly(
                        "The event cancels what the route has not finished for the key A-4711, and what arrives within 10m.");
        assertThat(release(Samples.event("order.paid", "{}")).overTime().get(0))
                .startsWith("The event cancels nothing, because cancelOn.key fails");
        assertThat(release(Samples.event("order.created", "{}"))
                        .actions()
                        .get(0)
                        .result())
                .isEqualTo(Preview.Result.fails);
    }

    @Test
    void aKeyOrATimeMadeFromAHiddenFieldIsNotShown() {
        assertThat(List.of(release(CREATED, "$.payload.order", "$.payload.at"), release(PAID, "$.payload.order"))
                        .toString())
                .doesNotContain("4711", "2031");
    }

    @Test
    void aDifferenceCountsWhatWouldWaitAndCancelOtherwise() {
        Difference difference = Comparison.of(Rules.parse(RULES), PLAIN + route("release", "", ""), false)
                .compare(Map.of("1", CREATED, "2", PAID));

        assertThat(difference.changes())
                .extracting(Difference.Change::effect, Difference.Change::action)
                .containsExactlyInAnyOrder(
                        tuple(Difference.Effect.lost, "(after)"),
                        tuple(Difference.Effect.lost, "(cancelOn.key)"),
                        tuple(Difference.Effect.lost, "(cancels)"),
                        tuple(Difference.Effect.lost, "a (notBefore)"));
        assertThat(difference.newlyUnmatched()).isOne();
        assertThat(Comparison.of(Rules.parse(RULES), RULES, false)
                        .compare(Map.of("1", CREATED, "2", PAID))
                        .affected())
                .isZero();
    }

    @Test
    void anEditThatClosesACycleIsRefusedAndItsLastGoodVersionStays() {
        Resources before = Rules.parse(RULES).resources();
        Admission admission = Admission.admit(
                before,
                Manifests.parse(
                        "manifests",
                        RULES.replace(route("finance", "", ""), route("finance", "after: [release],", ""))));

        assertThat(admission.verdicts().values())
                .filteredOn(verdict -> !verdict.accepted())
                .singleElement()
                .satisfies(verdict -> {
                    assertThat(verdict.serving()).isEqualTo(Verdict.Serving.LAST_GOOD);
                    assertThat(verdict.problems().get(0).message()).contains("finance after release after finance");
                });
        assertThat(admission.verdicts().values().stream().flatMap(verdict -> verdict.unresolved().stream()))
                .extracting(Problem::field)
                .containsExactly("spec.after[1]");
    }
}
