package io.hermes.runtime.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.testing.TestCase;
import io.hermes.runtime.EngineTest;
import io.hermes.runtime.store.Groups;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Plays a story in a real runtime, and has {@code hermes test} expect just the calls that the runtime made. */
class StoryAgreementTest extends EngineTest {
    private static final List<String> MINUTES = List.of(
            "stock a", "stock a", "order a", "order b", "paid a", "image a", "stock b", "", "", "tests a", "image b",
            "", "", "", "", "", "");

    private static String route(String name, String types, String more, String action) {
        return Yaml.route(
                name,
                "match: {collectors: [in], eventTypes: [%s]}, %s actions: [{name: send, executorRef: {name: out}, %s body: {text: '%s ${events.map(e, e.event_id).join(\" \")}'}}]"
                        .formatted(types, more, action, name));
    }

    private void settle() {
        var groups =
                new Groups(hermes.hermes().database(), clock, hermes.hermes().dispatcher());
        do {
            groups.review();
            awaitRest();
        } while (groups.hasWork());
        awaitRest();
    }

    @Test
    void aStoryMakesTheCallsThatTheRuntimeMakes() throws IOException {
        start(out("")
                + route("digest", "stock", "gather: {key: '${payload.k}', quiet: 2m, atMost: 10m},", "")
                + route(
                        "join",
                        "image, tests",
                        "gather: {key: '${payload.k}', all: [image, tests], atMost: 5m, onTimeout: Run},",
                        "")
                + route("release", "order", "cancelOn: {key: '${payload.k}', eventTypes: [paid]},", "delay: 4m,")
                + route("report", "order", "after: [release],", ""));
        List<String> requests = new ArrayList<>();
        List<String> calls = new ArrayList<>();
        for (int minute = 0; minute < MINUTES.size(); minute++) {
            clock.advance(Duration.ofMinutes(Math.min(minute, 1)));
            settle();
            if (!MINUTES.get(minute).isEmpty()) {
                List<String> sent = Splitter.on(' ').splitToList(MINUTES.get(minute));
                String json = "{\"id\": \"e%d\", \"type\": \"%s\", \"k\": \"%s\"}"
                        .formatted(minute, sent.get(0), sent.get(1));
                hermes.post("/hooks/in", json);
                requests.add("{at: %dm, collector: in, json: %s}".formatted(minute, json));
            }
            settle();
            for (Target.Request made :
                    target.requests().subList(calls.size(), target.requests().size())) {
                calls.add("{at: %dm, route: %s, action: send, text: %s}"
                        .formatted(minute, made.text().replaceFirst(" .*", ""), made.text()));
            }
        }

        assertThat(calls).hasSize(6);
        String story = "{kind: HermesTest, cases: [{name: all, requests: %s, expect: {calls: %s}}]}"
                .formatted(requests, calls);
        Rules rules = Rules.parse(
                Files.readString(ManifestFiles.under(hermes.manifests()).get(0)));
        assertThat(TestCase.in(Manifests.parse("story", story).tests(), finding -> {}))
                .singleElement()
                .satisfies(test ->
                        assertThat(test.run(rules, clock.instant())).as(story).isEmpty());
    }
}
