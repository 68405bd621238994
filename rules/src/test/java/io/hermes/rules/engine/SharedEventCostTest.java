package io.hermes.rules.engine;

import static io.hermes.testkit.Teams.in;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.Samples;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.diff.Comparison;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.rules.match.Route;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What billing's routes may cost for an event of the platform's webhook, which shop takes too. */
class SharedEventCostTest {
    private static final UUID REF = new UUID(0, 1);
    private static final NamespaceScope BILLING = new NamespaceScope("billing");
    private static final String OUT = Yaml.executor("out", "log: {}");
    private static final String LOOP = "payload.items.all(a, payload.items.all(b, a.n + b.n >= 0))";
    private static final String BODY = "{\"text\": \"" + "a".repeat(20_000) + "\", \"items\": ["
            + IntStream.range(0, 100).mapToObj(i -> "{\"n\": " + i + "}").collect(Collectors.joining(",")) + "]}";

    private Rules rules;
    private Event event;

    private static String route(String name, String match, String more) {
        return Yaml.route(
                name,
                "match: {collectors: [in, platform/github], " + match
                        + "}, actions: [{name: a, executorRef: {name: out}}], " + more);
    }

    private static String many(int count, String match) {
        return IntStream.range(0, count)
                .mapToObj(i -> route("r" + i, match, ""))
                .collect(Collectors.joining());
    }

    private Decision arrive(String collector, String billingsRoutes) {
        rules = Rules.parse(
                Teams.runtime("names: [billing, shop], limits: {stepsPerSharedEvent: 2000, actionsPerSharedEvent: 3}")
                        + in(
                                "platform",
                                Yaml.collector(
                                        "github",
                                        "webhook: {verify: {type: None}}, shareWith: {selector: {}, allowOrdering: true}"))
                        + in("shop", OUT + Yaml.OPEN_COLLECTOR + route("r", "", ""))
                        + in("billing", OUT + Yaml.OPEN_COLLECTOR + billingsRoutes));
        event = rules.reader(collector)
                .read(Message.of(Samples.json(BODY)), Samples.NOW)
                .get(0)
                .event();
        return decide(Subject.arriving(REF, event), Input.ARRIVED);
    }

    private Decision decide(Subject subject, Input input) {
        return Engine.decide(subject, Snapshot.of(rules, 1), Circuit.CLOSED, input, 0);
    }

    private Subject stored(Decision arrival, List<Delivery> deliveries) {
        List<String> routes =
                arrival.routing().routes().stream().map(Route::name).toList();
        return new Subject(
                REF, deliveries, false, () -> event, () -> new Subject.History(false, routes, arrival.notes()));
    }

    private static List<String> states(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(one -> (one.task().route() + " " + one.state() + " " + one.reason()).strip())
                .toList();
    }

    private void assertSetAside(Decision arrival, String limit) {
        assertThat(states(arrival.added())).hasSize(2).startsWith("shop/r READY");
        assertThat(states(arrival.added()).get(1)).matches("billing/r\\d* DEAD TooCostly");
        assertThat(arrival.notes().get(0).attempt().message()).contains("namespaces.limits." + limit);
        assertThat(Explainer.explain(rules, event).toString()).contains("namespaces.limits." + limit);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "expression: '" + LOOP + "'",
                "expression: '" + LOOP + " || true'",
                "expression: 'payload.text.matches(\"(a|b){40}c\")'",
                "expression: 'regex.extractAll(payload.text, \"(a|b){40}c\").size() > 0'",
                "expression: 'payload.text.replace(\"a\", payload.text) != \"\"'",
                "allOf: [{field: $.payload.text, op: regex, value: '(a|b){40}c'}]"
            })
    void aCostlyMatchIsTheTeamsOwnDeadLetter(String match) {
        assertSetAside(arrive("github", route("r", match, "")), "stepsPerSharedEvent");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "expression: 'payload.items.exists(i, i.n == 50) && false'",
                "expression: 'payload.nothing.at.all == 1'",
                "allOf: [{field: '$.payload.items[*].none', op: exists}]",
                "allOf: [{field: '$.payload..none', op: exists}]"
            })
    void cheapRoutesAddUp(String match) {
        assertThat(states(arrive("github", many(1, match)).added())).containsExactly("shop/r READY");
        assertSetAside(arrive("github", many(60, match)), "stepsPerSharedEvent");
    }

    @Test
    void aDiffSaysThatAnEditWouldBeTooCostly() {
        arrive("github", many(3, ""));
        assertThat(Comparison.of(rules, in("billing", route("r3", "", "")), false)
                        .compare(Map.of("ref", event))
                        .notes())
                .singleElement()
                .asString()
                .contains("actionsPerSharedEvent");
    }

    @Test
    void anOrderingKeyCounts() {
        assertSetAside(arrive("github", route("r", "", "ordering: {key: '${" + LOOP + "}'}")), "stepsPerSharedEvent");
    }

    @Test
    void aCostlyWhenIsDecidedWhenItIsDue() {
        Decision arrival = arrive("github", many(1, "").replace("name: a,", "name: a, when: '!" + LOOP + "',"));
        assertThat(states(arrival.added())).containsExactly("billing/r0 READY", "shop/r READY");

        Decision due = decide(Subject.of(arrival.added().get(0), () -> event), Input.DUE);
        assertThat(due.change().attempt().outcome()).isEqualTo(Attempt.Outcome.SKIPPED);
    }

    @Test
    void aWideFanOutIsOneDeadLetter() {
        assertThat(arrive("github", many(3, "")).added()).hasSize(4);
        assertSetAside(arrive("github", many(4, "")), "actionsPerSharedEvent");
    }

    @Test
    void aTeamsOwnEventsAreNotLimited() {
        assertThat(states(arrive("billing/in", many(4, "expression: '" + LOOP + "'"))
                        .added()))
                .hasSize(4)
                .allMatch(state -> state.endsWith("READY"));
    }

    @Test
    void theTeamsReplayRunsAllThatMatches() {
        Decision arrival = arrive("github", many(4, "") + route("a-miss", "expression: '!" + LOOP + "'", ""));
        Subject stored = stored(arrival, arrival.added());
        var replay = new Input.Replay(DeliveryFilter.UNFINISHED);
        assertThat(decide(stored, replay).refusal()).isEqualTo(RequestOutcome.NEEDS_REROUTE);

        for (Decision after :
                List.of(decide(stored.within(BILLING), replay), decide(stored, new Input.Reroute(false)))) {
            assertThat(states(after.added()))
                    .containsExactly("billing/r0 READY", "billing/r1 READY", "billing/r2 READY", "billing/r3 READY");
            assertThat(after.changes())
                    .filteredOn(change -> SetAside.is(change.before()))
                    .singleElement()
                    .matches(change -> change.after().isEmpty());
        }
    }

    @Test
    void whatTurnsOutNotToMatchIsNeverSent() {
        Decision arrival = arrive("github", route("r", "expression: '!" + LOOP + "'", ""));
        Decision after = decide(stored(arrival, arrival.added()).within(BILLING), new Input.Replay(DeliveryFilter.ALL));

        assertThat(after.added()).isEmpty();
        assertThat(states(after.change().after())).containsExactly("billing/r CANCELLED Cancelled");
    }

    @Test
    void aRerouteRespectsTheTeamsCancellation() {
        Decision arrival = arrive("github", many(4, ""));
        Subject stored = stored(
                arrival, List.of(arrival.added().get(0), arrival.added().get(1).cancelled(0)));

        assertThat(decide(stored, new Input.Reroute(false)).added()).isEmpty();
        assertThat(decide(stored, new Input.Reroute(true)).added()).hasSize(4);
    }
}
