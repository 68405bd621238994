package io.hermes.e2e.console;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.testkit.Endpoints;
import io.hermes.testkit.HermesProcess;
import io.hermes.testkit.Project;
import io.hermes.testkit.Target;
import io.hermes.testkit.Teams;
import io.hermes.testkit.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console and the commands in a runtime that teams share. */
class TeamTokenTest {
    @TempDir
    private Path folder;

    private static String team(String name, Target target) {
        return Teams.in(
                name,
                Yaml.http("out", target, "")
                        + Yaml.route(
                                "deploy",
                                "match: {collectors: [platform/github]}, actions: [{name: a, executorRef: {name: out}}]"));
    }

    @Test
    void aTeamSeesItsOwnPartAndTheOwnerChoosesAny() throws IOException {
        Path tokens = Files.createDirectory(folder.resolve("tokens"));
        Files.writeString(tokens.resolve("operator"), Endpoints.ADMIN_TOKEN);
        Files.writeString(tokens.resolve("billing.operator"), "of-billing");
        try (var target = new Target();
                var browser = new Browser();
                var hermes = new HermesProcess(
                                Files.writeString(
                                        folder.resolve("hermes.yaml"),
                                        Teams.runtime("names: [billing, shop]")
                                                + Teams.in(
                                                        "platform",
                                                        Yaml.collector(
                                                                "github",
                                                                "webhook: {verify: {type: None}}, event: {id: '${payload.id}'}, shareWith: {selector: {}}"))
                                                + team("billing", target)
                                                + team("shop", target)),
                                folder.resolve("data"),
                                "--admin-tokens",
                                tokens.toString())
                        .start()) {
            target.answer(400);
            hermes.post("/hooks/github", "{\"id\": \"e\"}");
            eventually()
                    .until(() ->
                            hermes.api("/events/e").findValuesAsText("state").equals(List.of("dead", "dead")));

            for (String page : List.of("", "dead-letters", "routes", "executors/billing%2Fout", "events/e")) {
                browser.open(hermes, page, "of-billing");
                assertThat(browser.sees("billing/out")).as(page).doesNotContain("shop");
                assertThat(browser.errors()).as(page).isEmpty();
            }
            assertThat(browser.sees("Replay")).doesNotContain("Erase");
            browser.open(hermes, "collectors/github", "of-billing");
            browser.sees("Another namespace shares this collector");

            assertThat(command(hermes, "of-billing", "status"))
                    .contains("billing/out")
                    .doesNotContain("shop");
            assertThat(command(hermes, "of-billing", "trace", "e"))
                    .contains("billing/deploy")
                    .doesNotContain("shop");
            assertThat(command(hermes, "of-billing", "events", "--route", "deploy"))
                    .contains("dead");
            assertThat(command(hermes, "of-billing", "status", "-n", "shop"))
                    .contains("has no role in the namespace shop");
            assertThat(command(hermes, Endpoints.ADMIN_TOKEN, "status", "-n", "shop"))
                    .contains("shop/out")
                    .doesNotContain("billing");

            browser.open(hermes, "routes");
            assertThat(browser.sees("shop/deploy")).contains("billing/deploy");
            browser.script(
                    "const list = document.querySelector('select.namespaces'); list.value = 'shop'; list.dispatchEvent(new Event('change'))");
            browser.seesNo("billing/deploy");
            assertThat(browser.sees("shop/deploy")).doesNotContain("billing/deploy");
        }
    }

    private static String command(Endpoints hermes, String token, String... args) throws IOException {
        var command = new ProcessBuilder(Project.launcher().toString()).redirectErrorStream(true);
        command.command().addAll(List.of(args));
        command.command().addAll(List.of("--url", hermes.adminUrl()));
        command.environment().put("HERMES_ADMIN_TOKEN", token);
        return new String(command.start().getInputStream().readAllBytes(), UTF_8);
    }
}
