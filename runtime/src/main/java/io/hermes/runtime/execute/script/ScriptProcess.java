package io.hermes.runtime.execute.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a script. However it ends, no process of its tree or its process group is left. */
final class ScriptProcess {
    static final int MAX_OUTPUT = 1 << 20;
    static final int MAX_PROCESSES = 64;

    private static final Logger LOG = LoggerFactory.getLogger(ScriptProcess.class);
    private static final int EX_DATAERR = 65;
    private static final long WATCH_MILLIS = 100;
    private static final long LAST_OUTPUT_SECONDS = 2;
    private static final Optional<String> SETSID = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(program -> Files.isExecutable(Path.of(program)))
            .findFirst();

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final CountDownLatch read = new CountDownLatch(2);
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
    Outcome await(byte[] input, Workers workers) throws IOException, InterruptedException {
        boolean tooMany = false;
        try {
            var unused = List.<CompletableFuture<Boolean>>of(
                    workers.run(() -> feed(input)),
                    workers.run(() -> collect(process.getInputStream(), output)),
                    workers.run(() -> collect(process.getErrorStream(), errors)));
            while (!tooMany && !floods() && !process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                tooMany = process.descendants().count() > MAX_PROCESSES;
            }
        } finally {
            killAll();
        }
        boolean whole = read.await(LAST_OUTPUT_SECONDS, TimeUnit.SECONDS);
        if (floods()) {
            return Outcome.failed(
                    "OutputTooLarge", "the script was stopped for writing more than " + MAX_OUTPUT + " bytes");
        }
        if (tooMany) {
            return Outcome.failed(
                    "TooManyProcesses", "the script was stopped for running more than " + MAX_PROCESSES + " processes");
        }
        return whole
                ? judge(process.exitValue())
                : Outcome.failed(
                        "ProcessLeft", "the script left a process that holds its output open, in a session of its own");
    }

    private Outcome judge(int exit) {
        if (exit == 0) {
            return Outcome.succeeded(output.toByteArray());
        }
        String said = errors.toString(UTF_8).strip();
        String message = "the script exited with " + exit + (said.isEmpty() ? "" : ": " + said);
        Outcome outcome =
                exit == EX_DATAERR ? Outcome.failed("Exit " + exit, message) : Outcome.retry("Exit " + exit, message);
        return outcome.withOutput(output.toByteArray());
    }

    private boolean floods() {
        return output.size() > MAX_OUTPUT || errors.size() > MAX_OUTPUT;
    }

    // A script need not read its input, so a broken pipe here is of no account.
    private boolean feed(byte[] input) throws IOException {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input);
            return true;
        }
    }

    private boolean collect(InputStream from, ByteArrayOutputStream to) throws IOException {
        try (from) {
            to.writeBytes(from.readNBytes(MAX_OUTPUT + 1));
            return true;
        } finally {
            read.countDown();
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
