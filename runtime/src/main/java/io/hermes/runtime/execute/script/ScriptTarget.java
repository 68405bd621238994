package io.hermes.runtime.execute.script;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.hermes.crds.executor.ScriptExecutor;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.execute.AnswerRoom;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.CallRecord;
import io.hermes.runtime.execute.Destinations;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The script executor. Each run has a folder of its own, which is its home and is removed afterwards. */
public final class ScriptTarget implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(ScriptTarget.class);

    private final String name;
    private final ScriptExecutor spec;
    private final boolean batches;
    private final boolean allowed;
    private final ScriptEnvironment environment;
    private final Workers workers;

    public ScriptTarget(String name, ScriptExecutor spec, boolean batches, Secrets secrets, boolean allowed) {
        this.name = name;
        this.spec = spec;
        this.batches = batches;
        this.allowed = allowed;
        this.environment = new ScriptEnvironment(spec, secrets);
        this.workers = new Workers("script-" + name);
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        if (batches) {
            return Destinations.run(
                    calls,
                    environment::withParams,
                    (variables, group) -> workers.run(() -> run(
                            variables,
                            Json.write(Lists.transform(group, CallRecord::of)),
                            group.get(0).answerRoom())));
        }
        return Executor.each(calls, call -> {
            Map<String, String> variables = environment.withEvent(call);
            return workers.run(() -> run(variables, call.body().bytes(), call.answerRoom()));
        });
    }

    private Outcome run(Map<String, String> variables, byte[] input, AnswerRoom room) throws InterruptedException {
        Optional<Trouble> trouble = trouble();
        if (trouble.isPresent()) {
            return Outcome.unreachable(trouble.get().reason(), trouble.get().message());
        }
        try {
            Path folder = Files.createTempDirectory("hermes-script");
            try {
                List<String> command =
                        List.of(spec.interpreter().name(), script(folder).toString());
                return new ScriptProcess(name, command, variables, folder).await(input, room, workers);
            } finally {
                remove(folder);
            }
        } catch (IOException e) {
            return Outcome.unreachable("StartFailed", "the script cannot be run: " + e);
        }
    }

    private Path script(Path folder) throws IOException {
        return spec.path() != null
                ? Path.of(spec.path()).toAbsolutePath()
                // A shell takes the CR of a Windows line end for part of the command.
                : Files.writeString(
                        folder.resolve("script"), String.valueOf(spec.source()).replace("\r\n", "\n"));
    }

    private static void remove(Path folder) {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            LOG.warn("A script's folder {} cannot be removed: {}", folder, e.toString());
        }
    }

    @Override
    public Optional<Trouble> trouble() {
        if (!allowed) {
            return Optional.of(new Trouble(
                    "ScriptsNotAllowed",
                    "this runtime runs no scripts; set its allowScripts: true, or pass --allow-scripts to hermes run"));
        }
        if (spec.path() != null && !Files.isReadable(Path.of(spec.path()))) {
            return Optional.of(new Trouble(
                    "ScriptNotFound", "there is no readable file " + spec.path() + "; mount it, or use script.source"));
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        workers.close();
    }
}
