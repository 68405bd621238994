package io.hermes.runtime.execute;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.template.Template;
import io.hermes.runtime.reload.ExecutorFactories;
import io.hermes.testkit.ManualClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes executors from YAML, and calls for them, with no store and no engine. */
public final class Rig implements AutoCloseable {
    public final ManualClock clock = new ManualClock();
    public final Map<String, String> secretsByKey = new HashMap<>();
    public final Secrets secrets =
            ref -> Optional.ofNullable(secretsByKey.get(ref.key())).map(text -> text.getBytes(UTF_8));
    public final AtomicBoolean allowScripts = new AtomicBoolean(true);

    private final List<Executor> made = new ArrayList<>();
    private final ExecutorFactories executors;
    private int calls;

    public Rig() {
        this(Path.of("no-plugins"));
    }

    public Rig(Path plugins) {
        executors = new ExecutorFactories(EventEmitter.NONE, clock, plugins, false);
    }

    public static ExecutorSpec spec(String yaml) {
        return Rules.parse("{apiVersion: hermes.io/v1alpha1, kind: HermesExecutor, metadata: {name: it}, spec: " + yaml
                        + "}")
                .executor("it")
                .orElseThrow();
    }

    public Executor executor(String spec) {
        Executor executor = executors.create("it", spec(spec), secrets, allowScripts.get());
        made.add(executor);
        return executor;
    }

    /** A call with the event id e1, e2 and so on, and the idempotency key k1, k2 and so on. */
    public Call call(String json, String... paramsInPairs) {
        return call(Message.of(Body.of(json.getBytes(UTF_8), Body.JSON)), paramsInPairs);
    }

    public Call call(Message message, String... paramsInPairs) {
        calls++;
        Event event = EventReader.plain("shop")
                .read(message.withId("e" + calls).withType("order.paid"), clock.instant())
                .get(0)
                .event();
        Map<String, Template> params = new LinkedHashMap<>();
        for (int i = 0; i < paramsInPairs.length; i += 2) {
            params.put(paramsInPairs[i], Template.compile(paramsInPairs[i + 1]));
        }
        Optional<Template> text = Optional.ofNullable(params.remove("body.text"));
        Scope scope = Scope.of(event);
        return new Call(
                UUID.randomUUID(),
                event,
                scope,
                "route",
                "action",
                1,
                "k" + calls,
                Duration.ofSeconds(20),
                text.map(template -> Body.text(template.render(scope))).orElse(event.body()),
                text,
                params,
                Map.of("Idempotency-Key", "k" + calls, "Hermes-Event-Id", event.id()));
    }

    public static Outcome run(Executor executor, Call call) {
        return run(executor, List.of(call)).get(0);
    }

    public static List<Outcome> run(Executor executor, List<Call> calls) {
        return executor.execute(calls).orTimeout(1, TimeUnit.MINUTES).join();
    }

    /** An outcome's kind and reason, as in "RETRY HTTP 500". */
    public static String verdict(Outcome outcome) {
        return (outcome.kind() + " " + outcome.reason()).strip();
    }

    @Override
    public void close() {
        made.forEach(Executor::close);
        executors.close();
    }
}
