package io.hermes.rules.testing;

import static io.hermes.rules.Samples.resource;
import static io.hermes.rules.Samples.route;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.Samples;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.manifest.Manifests;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoryTest {
    private static final Rules RULES = Rules.parse(resource("Collector", "shop", "webhook: {verify: {type: None}}")
            + resource("Executor", "out", "http: {url: 'http://out.example'}, timeout: 10s, retry: {maxRetries: 0}")
            + resource("Executor", "spare", "log: {}")
            + resource("Executor", "again", "emit: {}")
            + resource("Executor", "paused", "log: {}, suspend: true")
            + route("plain", "match: {eventTypes: [plain]}")
            + route("ordered", "match: {eventTypes: [ordered]}, ordering: {key: k}")
            + route("newest", "match: {eventTypes: [newest]}, cancelOn: {key: k, eventTypes: [newest]}")
            + route("digest", "match: {eventTypes: [digest]}, gather: {atMost: 1h, maxSize: 10000}")
            + route("second", "match: {eventTypes: [both]}, after: [first], gather: {quiet: 1m, atMost: 1h}")
            + route("first", "match: {eventTypes: [both]}")
            + one("timed", "out}, notBefore: '${payload.at}'")
            + one("diverted", "out}, fallback: {executorRef: {name: spare}}")
            + one("broken", "out}, body: {text: '${payload.absent}'}")
            + one("emits", "again}, params: {type: '${payload.next}'}")
            + one("waits", "paused}"));

    private static String one(String name, String action) {
        return resource(
                "Route",
                name,
                "match: {eventTypes: [%s]}, actions: [{name: send, executorRef: {name: %s}]".formatted(name, action));
    }

    private static List<String> failures(String story) {
        List<String> failures = new ArrayList<>();
        TestCase.in(
                        Manifests.parse("story.yaml", "{kind: HermesTest, cases: [{name: story, " + story + "}]}")
                                .tests(),
                        finding -> failures.add(finding.toString()))
                .forEach(test -> failures.addAll(test.run(RULES, Samples.NOW)));
        return failures;
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
            {type: ordered, repeat: 2} | {takes: 3s} | {at: 0s, route: ordered, action: send}, {at: 3s, route: ordered, action: send}
            {type: ordered, ends: dead}, {type: ordered, ends: pending} | {status: 400} | {route: ordered, action: send, outcome: failed}
            {type: plain, ends: dead} | {takes: 1m} | {route: plain, action: send, outcome: failed, endsAt: 10s}
            {type: newest, ends: succeeded}, {type: newest, after: 1s} | {takes: 3s} | {route: newest, action: send, endsAt: 3s}, {route: newest, action: send}
            {type: newest, ends: cancelled}, {type: newest, after: 1s} | {takes: 3s, status: 500, times: 1} | {route: newest, action: send}, {route: newest, action: send}
            {type: both, repeat: 2, every: 5s} | {route: first, takes: 2s} | {route: first, action: send}, {route: first, action: send}, {at: 1m7s, route: second, action: send}
            {type: timed, json: {at: '2030-01-02T01:00:00+01:00'}} | {} | {at: 1d, route: timed, action: send}
            {type: diverted} | {executor: out, status: 500} | {route: diverted, action: send, executor: out}, {route: diverted, action: send, executor: spare}
            {type: emits, json: {next: plain}} | {} | {route: emits, action: send}, {route: plain, action: send, json: {next: plain}}
            {type: waits, ends: pending}, {type: other, ends: unmatched}, {type: plain, repeat: 1, json: {n: '{n}', id: 'o-{n}'}} | {} | {route: plain, action: send, json: {'n': 1, id: o-1}}
            {type: digest, repeat: 3000, every: 1s, ends: succeeded} | {} | {at: 1h, route: digest, action: send}
            """)
    void passes(String requests, String answers, String calls) {
        assertThat(failures("requests: [%s], answers: [%s], expect: {calls: [%s]}".formatted(requests, answers, calls)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
            requests: [{type: plain}], expect: {calls: []} | calls[0]: expected no more calls but got plain/send at 0s
            requests: [{type: other}], expect: {calls: [{route: plain, action: send}]} | calls[0]: expected plain/send but got no more calls
            requests: [{type: plain, at: 90m}], expect: {calls: [{route: plain, action: send, at: 1h}]} | expected plain/send at 1h but got plain/send at 1h30m
            requests: [{type: plain, json: {a: 1}}], expect: {calls: [{route: plain, action: send, json: {a: 2}}]} | json.a: expected 2 but got 1
            requests: [{type: plain}], expect: {calls: [{route: plain, action: send, outcome: retried}]} | outcome: expected "retried" but got "succeeded"
            requests: [{type: broken}], expect: {calls: []} | requests[0] ends dead: broken/send is dead (payload.absent:
            requests: [{type: emits, json: {next: broken}}], expect: {calls: [{route: emits, action: send}]} | requests[0] emits an event that ends dead
            requests: [{type: digest, ends: succeeded}], until: 1m, expect: {calls: []} | requests[0] ends pending, and not succeeded
            requests: [{type: other}], answers: [{action: sned}], expect: {calls: []} | answers[0] is given to no call
            requests: [{at: 2m}, {at: 1m}], expect: {calls: []} | requests[1]: it is earlier than the request before it, which is at 2m
            requests: [{at: 2m}], until: 1m, expect: {calls: []} | until is before the last request
            requests: [{after: soon}], expect: {calls: []} | cases[0].requests[0].after
            requests: [{}], expect: {routes: []} | a story expects calls
            request: {}, expect: {calls: []} | belong to a story
            request: {type: plain}, responses: {send: {status: 404}}, expect: {routes: [plain]} | plain/send fails: the target answered 404
            """)
    void failsWithItsCause(String story, String failure) {
        assertThat(failures(story)).first().asString().contains(failure);
    }

    @Test
    void aLoopOfRoutesEndsAtItsHopLimit() {
        assertThat(failures("requests: [{type: emits, json: {next: emits}}], expect: {calls: []}"))
                .first()
                .asString()
                .contains("16 hops from its origin");
    }
}
