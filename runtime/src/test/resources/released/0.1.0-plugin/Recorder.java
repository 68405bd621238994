import io.hermes.crds.report.Trouble;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.plugin.ExecutorPlugin;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The source of recorder.jar, which was compiled against release 0.1.0 and is never compiled again. */
public final class Recorder implements ExecutorPlugin {
    public String name() {
        return "recorder";
    }

    public Executor create(Map<String, String> config) {
        return new Executor() {
            private volatile boolean closed;

            public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
                return Executor.each(calls, call -> CompletableFuture.completedFuture(answer(call)));
            }

            public List<String> credentials() {
                return List.of(config.get("token"));
            }

            public Optional<Trouble> trouble() {
                return closed ? Optional.of(new Trouble("Closed", "it is closed")) : Optional.empty();
            }

            public void close() {
                closed = true;
            }
        };
    }

    private static Outcome answer(Call call) {
        String seen = String.join(
                " ",
                call.event().id(),
                call.event().type(),
                call.idempotencyKey(),
                new String(call.body().bytes(), StandardCharsets.UTF_8));
        return switch (call.param("answer").orElse("")) {
            case "retry" -> Outcome.retry("Busy", seen).after(Duration.ofSeconds(7));
            case "unreachable" -> Outcome.unreachable("Down", seen);
            case "failed" -> Outcome.failed("Refused", seen);
            default -> Outcome.succeeded(seen.getBytes(StandardCharsets.UTF_8));
        };
    }
}
