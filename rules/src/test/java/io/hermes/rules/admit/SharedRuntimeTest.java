package io.hermes.rules.admit;

import static io.hermes.testkit.Teams.in;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.SecretRef;
import io.hermes.rules.Samples;
import io.hermes.rules.admit.Verdict.Reason;
import io.hermes.rules.admit.Verdict.Serving;
import io.hermes.rules.diff.Comparison;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Finding;
import io.hermes.rules.manifest.ManifestReader;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.manifest.ResourceId;
import io.hermes.rules.manifest.ResourceName;
import io.hermes.rules.manifest.Resources;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.match.Route;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SharedRuntimeTest {
    private static final String BOTH = Teams.runtime("names: [billing, shop]");
    private static final String OUT = Yaml.executor("out", "log: {}");

    private final Admitter admitter = new Admitter();
    private Admission admission = Admission.admit(Resources.NONE, Resources.NONE);
    private Rules rules = Rules.NONE;
    private Manifests manifests;

    private static String route(String name, String spec) {
        return Yaml.route(name, spec + ", actions: [{name: a, executorRef: {name: out}}]");
    }

    private static String hook(String name, String webhook, String more) {
        return Yaml.collector(name, "webhook: {verify: {type: None}, " + webhook + "}, " + more);
    }

    private static String padded(String name, int bytes) {
        return route(name, "match: {sources: [" + "x".repeat(bytes) + "]}");
    }

    private void apply(String yaml) {
        apply(Manifests.parse("f", yaml));
    }

    private void apply(Manifests next) {
        manifests = next;
        Admission forgetful = Admission.admit(admission.inForce(), next);
        admission = admitter.admit(admission.inForce(), next);
        assertThat(admission.verdicts())
                .as("what is remembered changes nothing")
                .isEqualTo(forgetful.verdicts());
        assertThat(Admission.admit(Resources.NONE, admission.inForce())
                        .inForce()
                        .all())
                .as("a new pod takes all that the operator keeps in force")
                .hasSameSizeAs(admission.inForce().all());
        rules = rules.update(admission.inForce());
    }

    private Verdict verdict(String kind, String name) {
        return admission.verdicts().get(new ResourceId("Hermes" + kind, ResourceName.parse(name)));
    }

    private List<String> fired(String collector) {
        Event event = rules.reader(collector)
                .read(Message.of(Samples.json("{}")), Samples.NOW)
                .get(0)
                .event();
        return rules.router().route(event).routes().stream().map(Route::name).toList();
    }

    private String findings() {
        return Validation.of(manifests, false).toString();
    }

    @Test
    void aTeamsFolderIsNotToldThatAnAbsentCollectorIsNotShared() {
        apply(in("billing", OUT + route("r", "match: {collectors: [platform/github]}")));
        assertThat(findings()).contains("--partial").doesNotContain("shares no collector");
    }

    @Test
    void orderingASharedWebhookTakesItsOwnersConsent() {
        String ordered = Teams.in(
                "billing",
                OUT
                        + route("plain", "match: {collectors: [platform/github]}")
                        + route("ordered", "match: {collectors: [platform/*]}, ordering: {key: k}"));
        String tick = Teams.in("platform", Yaml.collector("tick", "timer: {every: 1s}, shareWith: {selector: {}}"));
        apply(BOTH + ordered + tick + Teams.in("platform", hook("github", "", "shareWith: {selector: {}}")));

        assertThat(fired("github")).containsExactly("billing/plain");
        assertThat(fired("tick")).containsExactly("billing/ordered");
        assertThat(verdict("Route", "billing/ordered").unresolved().toString()).contains("shareWith.allowOrdering");
        assertThat(verdict("Route", "billing/ordered").lacksConsent()).isTrue();
        assertThat(findings()).contains("shareWith.allowOrdering");

        apply(BOTH
                + ordered
                + tick
                + Teams.in("platform", hook("github", "", "shareWith: {selector: {}, allowOrdering: true}")));
        assertThat(fired("github")).containsExactly("billing/ordered", "billing/plain");
        assertThat(verdict("Route", "billing/ordered").unresolved()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            names: [billing]                                                                  | billing
            selector: {matchLabels: {tier: gold}}                                             | shop
            names: [billing], selector: {matchLabels: {tier: gold}}                           | billing shop
            selector: {}                                                                      | billing shop
            selector: {matchExpressions: [{key: tier, operator: NotIn, values: [gold]}]}      | billing
            selector: {matchExpressions: [{key: tier, operator: Exists}]}                     | shop
            selector: {matchLabels: {kubernetes.io/metadata.name: billing}}                   | billing
            limits: {}                                                                        | nobody
            """)
    void aRuntimeAdmitsOnlyTheNamespacesThatItChooses(String choice, String admitted) {
        apply(Teams.runtime(choice) + Teams.namespace("shop", "tier: gold") + in("billing", OUT) + in("shop", OUT));

        for (String team : List.of("billing", "shop")) {
            boolean expected = admitted.contains(team);
            assertThat(verdict("Executor", team + "/out").reason())
                    .isEqualTo(expected ? Reason.Accepted : Reason.NamespaceNotAllowed);
            assertThat(findings().contains("does not admit the namespace " + team))
                    .isEqualTo(!expected);
        }
    }

    @Test
    void withdrawnConsentLeavesNoLastGoodVersion() {
        apply(BOTH + in("billing", OUT + route("r", "priority: 1")));
        apply(Teams.runtime("names: [shop]") + in("billing", OUT + route("r", "priority: wrong")));

        assertThat(admission.inForce().all()).hasSize(1);
    }

    @Test
    void aRouteTakesAnotherNamespacesEventsOnlyWhileTheirCollectorIsSharedWithIt() {
        String takes = OUT + route("r", "match: {collectors: [platform/github, platform/hermes, platform/*]}");
        String teams = BOTH + in("billing", takes) + in("shop", takes + route("all", "match: {}"));
        apply(teams + in("platform", hook("github", "", "shareWith: {names: [billing]}") + hook("private", "", "")));

        assertThat(fired("github")).containsExactly("billing/r");
        assertThat(fired("private")).isEmpty();
        assertThat(fired("hermes")).isEmpty();
        assertThat(verdict("Route", "shop/r").lacksConsent()).isTrue();
        assertThat(findings()).contains("add shop to the collector's shareWith");

        apply(teams + in("platform", hook("github", "", "shareWith: {names: [shop]}")));
        assertThat(fired("github")).containsExactly("shop/r");

        apply(teams);
        assertThat(fired("github")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Executor  | script: {interpreter: sh, source: x}| KindNotAllowed
            Executor  | file: {path: /tmp/out}           | KindNotAllowed
            Collector | file: {directory: /tmp/in}       | KindNotAllowed
            Collector | timer: {every: 1m}               | Accepted
            """)
    void whatUsesThePodItselfIsForTheOwnNamespaceOnly(String kind, String spec, Reason reason) {
        String resource = Yaml.resource("Hermes" + kind, "it", spec);
        apply(BOTH + in("billing", resource) + in("platform", resource));

        assertThat(verdict(kind, "it").problems()).isEmpty();
        assertThat(verdict(kind, "billing/it").reason()).isEqualTo(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/hooks/github",
                "/hooks/shop/in",
                "/hooks/billing",
                "/hooks/billing/",
                "/hooks/billing2/in",
                "/hooks/billing/../shop/in",
                "/queues/billing/q"
            })
    void anAttachedCollectorServesOnlyUnderItsNamespace(String path) {
        apply(BOTH + in("billing", hook("in", "path: '" + path + "'", "")));

        assertThat(verdict("Collector", "billing/in").problems())
                .extracting(Problem::field)
                .containsOnly("spec.webhook.path");
    }

    @Test
    void theOwnNamespaceKeepsAPathThatItServedFirstAndTakesNoNewOne() {
        String early = in("platform", hook("early", "path: /hooks/billing/in", ""));
        apply(Teams.runtime("names: [shop]") + early);
        apply(BOTH
                + early
                + in("billing", hook("in", "", ""))
                + in("platform", hook("late", "path: /hooks/shop/x", "")));

        assertThat(verdict("Collector", "early").accepted()).isTrue();
        assertThat(verdict("Collector", "billing/in").problems().toString())
                .contains("another namespace already serves")
                .doesNotContain("early");
        assertThat(verdict("Collector", "late").conflicts()).isTrue();
    }

    @Test
    void noPathLiesBelowAStarOfAnotherNamespace() {
        String early = in("platform", hook("early", "path: '/hooks/billing/*'", ""));
        apply(Teams.runtime("names: [shop]") + early);
        apply(BOTH
                + early
                + in("billing", hook("in", "", ""))
                + in("shop", hook("all", "path: '/hooks/shop/*'", "") + hook("in", "", ""))
                + in("platform", hook("late", "path: '/hooks/shop/x/*'", "")));

        assertThat(List.of("early", "shop/all", "shop/in"))
                .allMatch(name -> verdict("Collector", name).accepted());
        assertThat(List.of("billing/in", "late"))
                .allMatch(name -> verdict("Collector", name).conflicts());
    }

    @Test
    void aQueueCannotBeNamedLikeARequestToAnother() {
        apply(BOTH + in("billing", Yaml.executor("ack", "queue: {tokenSecretRefs: [{name: s, key: k}]}")));

        assertThat(verdict("Executor", "billing/ack").accepted()).isFalse();
    }

    @Test
    void aNamespaceAtItsLimitsLosesOnlyWhatItAddsAndStopsNoOther() {
        String runtime = Teams.runtime("names: [billing, shop], limits: {routes: 2, specSize: 8Ki}");
        apply(runtime + in("billing", padded("b", 1) + padded("c", 1)));
        apply(runtime
                + in("billing", padded("a", 1) + padded("b", 9000) + padded("c", 1))
                + in("shop", padded("a", 5000))
                + in("platform", padded("a", 9000)));

        assertThat(verdict("Route", "billing/a").problems().toString()).contains("may have 2 routes", "limits.routes");
        assertThat(verdict("Route", "billing/b").reason()).isEqualTo(Reason.LimitExceeded);
        assertThat(verdict("Route", "billing/b").serving()).isEqualTo(Serving.LAST_GOOD);
        assertThat(rules.router().routes())
                .extracting(Route::name)
                .containsExactly("a", "billing/b", "billing/c", "shop/a");
        assertThat(findings()).contains("limits.specSize");
    }

    @Test
    void lastGoodVersionsCountAgainstTheLimit() {
        String runtime = Teams.runtime("names: [billing], limits: {specSize: 8Ki}");
        apply(runtime + in("billing", padded("a", 5000)));
        apply(runtime + in("billing", route("a", "match: {expression: '1 +'}") + padded("b", 5000)));

        assertThat(rules.router().routes()).hasSize(1);
    }

    @Test
    void aResourceThatLeavesOutTheRuntimesNamespaceIsNotOfThatRuntime() {
        apply(Manifests.parse("f", BOTH + OUT.replace("metadata: {", "metadata: {namespace: billing, ")));

        assertThat(findings()).contains("write namespace: platform");
        assertThat(manifests.forRuntime("default").resources().executors()).isEmpty();
    }

    @Test
    void aReferenceFindsOnlyTheSecretsOfItsOwnNamespace() {
        apply(BOTH
                + in("platform", Yaml.secret("s", "k", "own"))
                + in("billing", Yaml.secret("s", "k", "theirs"))
                + in("other", Yaml.secret("s", "k", "unrelated")));
        Secrets secrets = manifests.secrets();

        assertThat(secrets.in("").text(new SecretRef("s", "k"))).isEqualTo("own");
        assertThat(secrets.in("billing").text(new SecretRef("s", "k"))).isEqualTo("theirs");
        assertThat(secrets.in("shop").find(new SecretRef("s", "k"))).isEmpty();
        assertThat(secrets.in("").find(new SecretRef("billing/s", "k"))).isEmpty();
    }

    @Test
    void anEditOfOneRouteParsesAndCompilesNoOther(@TempDir Path folder) throws IOException {
        var reader = new ManifestReader();
        String rest = in("billing", OUT + route("b", "match: {collectors: [missing]}"))
                + in("shop", OUT + route("a", "priority: 1"));
        Files.writeString(folder.resolve("all.yaml"), BOTH + in("billing", route("a", "priority: 1")) + rest);
        apply(reader.load(List.of(folder)));
        Rules before = rules;
        int line = Validation.of(manifests, false).get(0).line();

        Files.writeString(folder.resolve("all.yaml"), BOTH + in("billing", route("a", "\npriority: 2")) + rest);
        apply(reader.load(List.of(folder)));

        assertThat(rules.route("billing/a").orElseThrow().spec().priority()).isEqualTo(2);
        for (String name : List.of("billing/b", "shop/a")) {
            assertThat(rules.route(name).orElseThrow())
                    .isSameAs(before.route(name).orElseThrow());
        }
        assertThat(rules.resources().routes().get(2))
                .isSameAs(before.resources().routes().get(2));
        assertThat(Validation.of(manifests, false)).extracting(Finding::line).containsExactly(line + 1);
    }

    @Test
    void aDiffThatPrunesOneTeamsRoutesLeavesTheOthers() {
        String takes = OUT + route("r", "match: {collectors: [platform/github]}");
        apply(BOTH
                + in("platform", hook("github", "", "shareWith: {selector: {}}"))
                + in("billing", takes)
                + in("shop", takes));
        Event event = rules.reader("github")
                .read(Message.of(Samples.json("{}")), Samples.NOW)
                .get(0)
                .event();

        assertThat(Comparison.of(rules, in("billing", OUT), true)
                        .compare(Map.of("1", event))
                        .toString())
                .contains("billing/r")
                .doesNotContain("shop/r");
    }
}
