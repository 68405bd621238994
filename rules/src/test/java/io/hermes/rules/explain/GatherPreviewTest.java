package io.hermes.rules.explain;

import static io.hermes.rules.Samples.event;
import static io.hermes.rules.Samples.resource;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.diff.Comparison;
import io.hermes.rules.diff.Difference;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GatherPreviewTest {
    private static final String JOIN = "gather: {key: '${payload.sha}', all: [image, tests], atMost: 1h},";
    private static final Rules RULES = Rules.parse(resource("Executor", "out", "log: {}") + route(JOIN));

    private static String route(String gather) {
        return resource("Route", "deploy", gather + """
    actions: [{name: tell, executorRef: {name: out}, body: {text: '${size(events)}'}},
      {name: deploy, executorRef: {name: out}, body: {text: "${events.filter(e, e.event_type == 'image')[0].payload.image}"}}]""");
    }

    private static Explanation.RouteReport explain(String payload) {
        return Explainer.explain(RULES, event("tests", payload)).routes().get(0);
    }

    @Test
    void explainSaysWhatAnEventWaitsForAndLeavesOpenWhatNeedsTheOthers() {
        Explanation.RouteReport report = explain("{\"sha\": \"abc\"}");
        assertThat(report.reason())
                .startsWith(
                        "it waits under the key abc until its group has image and tests, has 1000 members or is 1h old; a group that times out is dead");
        assertThat(report.actions())
                .extracting(Preview::result)
                .containsExactly(Preview.Result.sends, Preview.Result.depends);

        assertThat(explain("{}").reason()).startsWith("gather.key fails");
        assertThat(explain("{}").actions()).extracting(Preview::result).containsOnly(Preview.Result.fails);
    }

    @Test
    void diffSaysWhatAnEditDoesToOpenGroups() {
        assertThat(diff(JOIN).notes()).isEmpty();
        assertThat(diff("").notes()).singleElement().asString().contains("would run one by one");
        Difference rekeyed = diff(JOIN.replace("sha", "commit"));
        assertThat(rekeyed.notes()).singleElement().asString().endsWith("and keeps its key.");
        assertThat(rekeyed.changes())
                .extracting(Difference.Change::effect)
                .containsExactly(Difference.Effect.broken, Difference.Effect.broken);
    }

    private static Difference diff(String gather) {
        return Comparison.of(RULES, route(gather), false).compare(Map.of("ref", event("tests", "{\"sha\": \"abc\"}")));
    }
}
