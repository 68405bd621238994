package io.hermes.runtime.execute.script;

import static io.hermes.runtime.execute.Rig.run;
import static io.hermes.runtime.execute.Rig.verdict;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hermes.rules.engine.Reads;
import io.hermes.rules.event.Json;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTargetTest {
    private final Rig rig = new Rig();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        rig.close();
    }

    private Executor sh(String source) {
        return rig.executor("{script: {interpreter: sh, source: " + Json.text(source) + "}}");
    }

    private static String output(Outcome outcome) {
        assertThat(verdict(outcome)).as(outcome.message()).isEqualTo("SUCCEEDED");
        return new String(outcome.output(), UTF_8);
    }

    private Call withPidFile() {
        return rig.call("{}", "PIDS", folder.resolve("pids").toString());
    }

    private List<String> pids() throws IOException {
        return Files.exists(folder.resolve("pids")) ? Files.readAllLines(folder.resolve("pids")) : List.of();
    }

    // A zombie counts as alive, but has no command any more.
    private void awaitAllGone() {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(pids())
                        .isNotEmpty()
                        .allSatisfy(pid -> assertThat(ProcessHandle.of(Long.parseLong(pid))
                                        .flatMap(process -> process.info().command()))
                                .isEmpty()));
    }

    @Test
    void pythonReadsTheEventAndItsOutputIsTheResult() throws IOException {
        Programs.require("python3");
        Path script = Files.writeString(folder.resolve("total.py"), """
                import json, os, sys
                print(os.environ["HERMES_EVENT_ID"], os.environ["TOKEN"], json.load(sys.stdin)["name"], end="")
                """);
        rig.secretsByKey.put("token", "t0");
        Executor executor = rig.executor(
                "{script: {interpreter: python3, path: '" + script + "', secretEnv: {TOKEN: {name: s, key: token}}}}");

        assertThat(output(run(executor, rig.call("{\"name\": \"订单\"}")))).isEqualTo("e1 t0 订单");
    }

    @Test
    void paramsAreDataAndHermesOwnVariablesAreWithheld() {
        Call call = rig.call("{\"x\": \"$(echo no); `echo no` '\"}", "NOTE", "${payload.x}");

        assertThat(output(run(sh("printf %s \"$NOTE\"\r\n"), call))).isEqualTo("$(echo no); `echo no` '");
        assertThat(output(run(sh("env | cut -d= -f1"), rig.call("{}"))).lines())
                .allMatch(
                        name -> name.matches(
                                "PATH|HOME|TMPDIR|LANG|PWD|SHLVL|_|HERMES_(EVENT_ID|EVENT_TYPE|SOURCE|IDEMPOTENCY_KEY|ATTEMPT)"));
    }

    @ParameterizedTest
    @CsvSource({"LD_PRELOAD,a", "PATH,a", "a-b,a", "NOTE,${payload.nul}"})
    void aParamThatCannotBeAHarmlessVariableFailsTheCall(String name, String value) {
        Outcome outcome = run(sh("true"), rig.call("{\"nul\": \"\\u0000\"}", name, value));

        assertThat(verdict(outcome)).isEqualTo("FAILED TemplateFailed");
        assertThat(outcome.message()).startsWith("params." + name);
    }

    @ParameterizedTest
    @CsvSource({"3,RETRY Exit 3", "65,FAILED Exit 65"})
    void aFailureQuotesStandardError(int exit, String expected) {
        Outcome outcome = run(sh("echo out of stock >&2; exit " + exit), rig.call("{}"));

        assertThat(verdict(outcome)).isEqualTo(expected);
        assertThat(outcome.message()).endsWith(": out of stock");
    }

    @Test
    void longErrorsKeepBothEnds() {
        Outcome outcome = run(sh("seq 100000 >&2; exit 1"), rig.call("{}"));

        assertThat(outcome.message())
                .contains(": 1\n2\n")
                .endsWith("99999\n100000")
                .hasSizeLessThan(64 << 10);
    }

    @Test
    void aLargeAnswerWaitsForMemoryAndThenArrivesWhole() {
        var asked = new CompletableFuture<Void>();
        var room = new CompletableFuture<Void>();
        Call c = rig.call("{}");
        var call = new Call(
                c.ref(),
                c.event(),
                c.scope(),
                c.route(),
                c.action(),
                1,
                "k",
                c.timeout(),
                c.body(),
                c.text(),
                c.params(),
                c.headers(),
                () -> {
                    asked.complete(null);
                    return room;
                },
                c.json(),
                Reads.NONE,
                c.withoutCredentials(),
                null);

        var outcomes = sh("head -c 900000 /dev/zero").execute(List.of(call));
        asked.join();
        assertThat(outcomes).isNotDone();
        room.complete(null);

        assertThat(outcomes.join().get(0).output()).hasSize(900_000);
    }

    @Test
    void aLargeEventMayBeEchoedOrIgnored() {
        String json = Json.text("x".repeat(900_000));

        assertThat(output(run(sh("cat"), rig.call(json)))).isEqualTo(json);
        assertThat(Path.of(output(run(sh("pwd"), rig.call(json))).strip())).doesNotExist();
    }

    @Test
    void aHangingScriptIsKilledWithItsChildrenAndOrphans() {
        Programs.require("setsid");
        var outcomes = sh("""
                trap '' TERM
                (sleep 300 & echo $! >> $PIDS)
                setsid sleep 300 & echo $! >> $PIDS
                echo $$ >> $PIDS
                wait""").execute(List.of(withPidFile()));
        await().atMost(Duration.ofMinutes(1)).until(() -> pids().size() == 3);

        outcomes.cancel(true);

        awaitAllGone();
    }

    @Test
    void aChildLeftBehindIsKilledAndHoldsNothingUp() {
        Programs.require("setsid");

        assertThat(output(run(sh("sleep 300 & echo $! > $PIDS; echo done"), withPidFile())))
                .isEqualTo("done\n");
        awaitAllGone();
    }

    @Test
    void aScriptThatKeepsForkingIsStopped() {
        Outcome outcome = run(sh("for i in $(seq 80); do sleep 300 & echo $! >> $PIDS; done; wait"), withPidFile());

        assertThat(verdict(outcome)).isEqualTo("FAILED TooManyProcesses");
        awaitAllGone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"yes", "yes >&2"})
    void aScriptThatFloodsItsOutputIsStopped(String flood) {
        Outcome outcome = run(sh("echo $$ > $PIDS; " + flood + "; sleep 300"), withPidFile());

        assertThat(verdict(outcome)).isEqualTo("FAILED OutputTooLarge");
        awaitAllGone();
    }

    @Test
    void aBatchIsOneRunOnAnArray() {
        Executor executor = rig.executor("{batch: {}, script: {interpreter: sh, source: cat}}");

        assertThat(output(run(executor, List.of(rig.call("1"), rig.call("2"))).get(0)))
                .containsSubsequence("[{", "k1", "\"body\":1}", "k2", "\"body\":2}]");
    }

    @Test
    void nothingRunsWhileScriptsAreNotAllowedOrTheFileIsMissing() {
        rig.allowScripts.set(false);
        Executor executor = sh("echo > $PIDS");

        assertThat(verdict(run(executor, withPidFile()))).isEqualTo("UNREACHABLE ScriptsNotAllowed");
        assertThat(folder).isEmptyDirectory();
        rig.allowScripts.set(true);
        assertThat(sh("true").trouble()).isEmpty();
        assertThat(rig.executor("{script: {interpreter: sh, path: gone.sh}}")
                        .trouble()
                        .orElseThrow()
                        .reason())
                .isEqualTo("ScriptNotFound");
    }
}
