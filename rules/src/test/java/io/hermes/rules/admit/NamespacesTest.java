package io.hermes.rules.admit;

import static io.hermes.rules.Samples.resource;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.Samples;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.match.Route;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class NamespacesTest {
    private static final String ORDERED = "ordering: {key: '${payload.order}'}";

    private static String in(String namespace, String yaml) {
        String placed = yaml.replace("metadata: {", "metadata: {namespace: " + namespace + ", ");
        return Set.of("billing", "shop").contains(namespace)
                ? placed.replace("spec: {", "spec: {runtimeRef: {name: default, namespace: platform}, ")
                : placed;
    }

    /** A collector, an executor and a route, with the same names in every namespace. */
    private static String team(String namespace, String route) {
        return in(
                namespace,
                resource(
                                "Collector",
                                "in",
                                "webhook: {verify: {type: None}}, shareWith: {allowOrdering: true, selector: {}}")
                        + resource("Executor", "out", "http: {url: 'http://" + namespace + ".example/'}")
                        + Samples.route("ship", route));
    }

    private static Admission admit(String yaml) {
        return Admission.admit(Resources.NONE, Manifests.parse("manifests", yaml));
    }

    private static Rules rules(String yaml) {
        Admission admission = admit(yaml);
        assertThat(admission.verdicts().values()).allSatisfy(verdict -> {
            assertThat(verdict.problems()).isEmpty();
            assertThat(verdict.unresolved()).isEmpty();
        });
        return Rules.of(admission.inForce());
    }

    private static Event from(Rules rules, String collector) {
        return rules.reader(collector)
                .read(Message.of(Samples.json("{\"order\": \"A-7\"}")), Samples.NOW)
                .get(0)
                .event();
    }

    private static List<Delivery> deliveries(Rules rules, String collector) {
        Subject subject = Subject.arriving(new UUID(1, 2), from(rules, collector));
        return Engine.decide(subject, Snapshot.of(rules, 1), Circuit.CLOSED, Input.ARRIVED, 0)
                .added();
    }

    private static List<String> fired(Rules rules, String collector) {
        return rules.router().route(from(rules, collector)).routes().stream()
                .map(Route::name)
                .toList();
    }

    @Test
    void namespacesWithTheSameNamesShareNothingEvenForOneEvent() {
        String route = "match: {collectors: [platform/in]}, exclusiveGroup: g, ordering: {key: k, group: orders}";
        Rules rules = rules(team("platform", route) + team("billing", route) + team("shop", route));

        List<Delivery> deliveries = deliveries(rules, "in");

        assertThat(deliveries).extracting(Delivery::executor).containsExactly("billing/out", "out", "shop/out");
        assertThat(deliveries)
                .extracting(delivery ->
                        rules.executor(delivery.executor()).orElseThrow().http().url())
                .containsExactly("http://billing.example/", "http://platform.example/", "http://shop.example/");
        assertThat(deliveries).extracting(delivery -> delivery.order().queue()).doesNotHaveDuplicates();
        assertThat(deliveries).extracting(Delivery::idempotencyKey).doesNotHaveDuplicates();
    }

    @Test
    void anExclusiveGroupStillHoldsWithinANamespace() {
        Rules rules = rules(team("billing", "exclusiveGroup: g")
                + in("billing", Samples.route("urgent", "exclusiveGroup: g, priority: 1")));

        assertThat(fired(rules, "billing/in")).containsExactly("billing/urgent");
    }

    @Test
    void aRouteSeesOnlyItsOwnNamespacesEventsUnlessItNamesAnother() {
        for (String match : List.of("{}", "{collectors: ['*']}", "{collectors: [in]}", "{collectors: [i*, b*, s*]}")) {
            String route = "match: " + match;
            Rules rules = rules(team("platform", route) + team("billing", route) + team("shop", route));

            assertThat(fired(rules, "in")).as(match).containsExactly("ship");
            assertThat(fired(rules, "billing/in")).as(match).containsExactly("billing/ship");
            assertThat(Explainer.explain(rules, from(rules, "shop/in")).routes())
                    .extracting(Explanation.RouteReport::result)
                    .containsExactly(
                            Explanation.Result.fires, Explanation.Result.unmatched, Explanation.Result.unmatched);
        }
        Rules rules = rules(team("platform", "match: {collectors: [shop/in]}")
                + team("billing", "match: {collectors: [platform/*]}")
                + team("shop", "match: {collectors: [shop/in]}"));

        assertThat(fired(rules, "in")).containsExactly("billing/ship");
        assertThat(fired(rules, "shop/in")).containsExactly("ship", "shop/ship");
        assertThat(fired(rules, "billing/in")).isEmpty();
    }

    @Test
    void aRouteCannotBorrowAnotherNamespacesExecutorOrOrderingGroup() {
        Admission admission = admit(team("billing", ORDERED)
                + in("shop", Samples.route("lacks", "match: {}"))
                + in("platform", resource("Route", "borrows", """
                        ordering: {key: k, group: billing/ship}, actions: [{name: a, executorRef: {name: billing/out}}]""")));

        assertThat(admission.verdicts().values())
                .flatExtracting(Verdict::problems)
                .extracting(Problem::field)
                .containsExactly("spec.ordering.group", "spec.actions[0].executorRef.name");
        assertThat(admission.verdicts().values())
                .filteredOn(verdict -> !verdict.unresolved().isEmpty())
                .extracting(verdict -> verdict.id().toString())
                .containsExactly("HermesRoute/shop/lacks", "HermesRoute/borrows");
    }

    // These are in the stores of the first release, and with its targets.
    @Test
    void theOwnNamespaceKeepsItsOrderingHashesAndIdempotencyKeys() {
        String grouped = "ordering: {key: '${payload.order}', group: orders}";
        for (Rules rules : List.of(
                rules(team("platform", ORDERED) + team("billing", ORDERED)), Rules.parse(team("any", ORDERED)))) {
            Delivery delivery = deliveries(rules, "in").get(0);

            assertThat(delivery.order().queue()).isEqualTo(-6733410437820024130L);
            assertThat(delivery.idempotencyKey()).isEqualTo("a1a37fea-0527-4793-b0f0-1cf5d10f9ec2");
            assertThat(delivery.with(delivery.task().on("spare", true)).idempotencyKey())
                    .isEqualTo("523b9c53-c20c-4154-85d4-418f0d279a8b");
        }
        assertThat(deliveries(rules(team("platform", grouped)), "in")
                        .get(0)
                        .order()
                        .queue())
                .isEqualTo(-8707941852554752458L);
    }

    @Test
    void filesThatMixNamespacesMakeOneRuntime() {
        Rules rules =
                Rules.parse(in("a", resource("Executor", "out", "log: {}")) + in("b", Samples.route("r", ORDERED)));

        assertThat(deliveries(rules, "in")).extracting(Delivery::executor).containsExactly("out");
    }
}
