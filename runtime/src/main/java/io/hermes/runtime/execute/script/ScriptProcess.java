package io.hermes.runtime.execute.script;

import io.hermes.runtime.execute.AnswerRoom;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a script. However it ends, no process of its tree or its process group is left. */
final class ScriptProcess {

    static final int MAX_PROCESSES = 64;

    private static final Logger LOG = LoggerFactory.getLogger(ScriptProcess.class);
    private static final int EX_DATAERR = 65;
    private static final long WATCH_MILLIS = 100;

    private static final Optional<String> SETSID = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(program -> Files.isExecutable(Path.of(program)))
            .findFirst();

    private final String executor;
    private final Process process;

    ScriptProcess(String executor, List<String> command, Map<String, String> variables, Path folder)
            throws IOException {
        // In a process group of its own, a child can be found even after its parent has gone.
        List<String> grouped = new ArrayList<>(SETSID.stream().toList());
        grouped.addAll(command);
        var builder = new ProcessBuilder(grouped).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(Map.of("HOME", folder.toString(), "TMPDIR", folder.toString()));
        builder.environment().putAll(variables);
        this.executor = executor;
        this.process = builder.start();
    }

    /** Blocks until the script ends, breaks a limit or this thread is interrupted. */
    Outcome await(byte[] input, AnswerRoom room, Workers workers) throws IOException, InterruptedException {
        var output = new ScriptOutput(room);
        List<CompletableFuture<Boolean>> pipes = List.of(
                workers.run(() -> feed(input)),
                workers.run(() -> output.readAnswer(process.getInputStream())),
                workers.run(() -> output.readErrors(process.getErrorStream())));
        try {
            boolean tooMany = watch(output);
            boolean whole = output.awaitEnd();
            if (output.floods()) {
                return Outcome.failed(
                        "OutputTooLarge",
                        "the script was stopped for writing more than " + ScriptOutput.MAX_BYTES + " bytes");
            }
            if (tooMany) {
                return Outcome.failed(
                        "TooManyProcesses",
                        "the script was stopped for running more than " + MAX_PROCESSES + " processes");
            }
            return whole
                    ? judge(process.exitValue(), output)
                    : Outcome.failed(
                            "ProcessLeft",
                            "the script left a process that holds its output open, in a session of its own");
        } finally {
            pipes.forEach(pipe -> pipe.cancel(true));
        }
    }

    /** Tells whether the script was stopped for running too many processes. */
    private boolean watch(ScriptOutput output) throws IOException, InterruptedException {
        try {
            while (!output.floods() && !process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                // Counting reads the whole process table, which many waiting scripts must not do over and over.
                if (!output.waitsForRoom() && process.descendants().count() > MAX_PROCESSES) {
                    return true;
                }
            }
            return false;
        } finally {
            killAll();
        }
    }

    private static Outcome judge(int exit, ScriptOutput output) {
        if (exit == 0) {
            return Outcome.succeeded(output.answer());
        }
        String said = output.errors().strip();
        String message = "the script exited with " + exit + (said.isEmpty() ? "" : ": " + said);
        Outcome outcome =
                exit == EX_DATAERR ? Outcome.failed("Exit " + exit, message) : Outcome.retry("Exit " + exit, message);
        return outcome.withOutput(output.answer());
    }

    // A script need not read its input, so a broken pipe here is of no account.
    private boolean feed(byte[] input) throws IOException {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input);
            return true;
        }
    }

    private void killAll() throws IOException {
        boolean ended = !process.isAlive();
        List<ProcessHandle> tree = ended ? List.of() : process.descendants().toList();
        try {
            if (SETSID.isPresent() && killGroup() && ended) {
                LOG.warn("The script of the executor {} left processes running. They were killed.", executor);
            }
        } finally {
            process.toHandle().destroyForcibly();
            tree.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Tells whether the group had members. Java has no call that signals a group. */
    private boolean killGroup() throws IOException {
        Process kill = new ProcessBuilder("/bin/sh", "-c", "kill -KILL -" + process.pid())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return kill.onExit().join().exitValue() == 0;
    }
}
