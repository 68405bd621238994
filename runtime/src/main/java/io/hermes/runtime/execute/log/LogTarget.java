package io.hermes.runtime.execute.log;

import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes each event as one line of the log. */
public final class LogTarget implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(LogTarget.class);

    private final String name;

    public LogTarget(String name) {
        this.name = name;
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return Executor.each(calls, this::log);
    }

    private CompletableFuture<Outcome> log(Call call) {
        LOG.atInfo()
                .addKeyValue("event_id", call.event().id())
                .addKeyValue("source", call.event().source())
                .addKeyValue("event_type", call.event().type())
                .addKeyValue("route", call.route())
                .addKeyValue("executor", name)
                .log(shown(call));
        return CompletableFuture.completedFuture(Outcome.succeeded());
    }

    /** People read the log, so the line is made from the event as they may see it. */
    private static String shown(Call call) {
        if (call.event().redact().isEmpty()) {
            return call.body().asText();
        }
        Event shown = new Redaction(call.event().redact()).apply(call.event());
        if (call.body().equals(call.event().body())) {
            return shown.body().asText();
        }
        try {
            return call.text()
                    .map(text -> text.render(Scope.of(shown).forCall(call.idempotencyKey())))
                    .orElse(Redaction.HIDDEN);
        } catch (TemplateException readsWhatIsHidden) {
            return Redaction.HIDDEN;
        }
    }
}
