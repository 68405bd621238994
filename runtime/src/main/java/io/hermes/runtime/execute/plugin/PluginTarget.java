package io.hermes.runtime.execute.plugin;

import com.google.common.base.Throwables;
import io.hermes.crds.executor.PluginExecutor;
import io.hermes.crds.executor.RateLimit;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Workers;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Runs a plugin on threads of its own, so that one that blocks or throws harms only its own deliveries. */
public final class PluginTarget implements Executor {
    private final Executor plugin;
    private final Workers workers;

    public PluginTarget(String name, PluginExecutor spec, Secrets secrets, Plugins plugins) {
        Map<String, String> config = new HashMap<>(spec.config());
        spec.secretConfig().forEach((key, ref) -> config.put(key, secrets.text(ref)));
        ExecutorPlugin found = plugins.find(spec.name());
        try {
            this.plugin = found.create(Map.copyOf(config));
        } catch (RuntimeException | LinkageError e) {
            String cause = e instanceof IllegalArgumentException ? e.getMessage() : e.toString();
            throw new IllegalArgumentException("the plugin " + spec.name() + " does not start: " + cause, e);
        }
        this.workers = new Workers("plugin-" + name);
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return workers.run(() -> {
            Thread.currentThread().setContextClassLoader(plugin.getClass().getClassLoader());
            try {
                return await(calls);
            } catch (ExecutionException | RuntimeException | LinkageError e) {
                Throwable cause = e instanceof ExecutionException ? Throwables.getRootCause(e) : e;
                return Collections.nCopies(
                        calls.size(),
                        cause instanceof TemplateException template
                                ? Outcome.failed(template)
                                : Outcome.retry("PluginFailed", cause.toString()));
            }
        });
    }

    private List<Outcome> await(List<Call> calls) throws ExecutionException, InterruptedException {
        CompletableFuture<List<Outcome>> running = plugin.execute(calls);
        try {
            List<Outcome> outcomes = List.copyOf(running.get());
            if (outcomes.size() != calls.size()) {
                throw new IllegalStateException(
                        "it gave " + outcomes.size() + " outcomes for " + calls.size() + " calls");
            }
            return outcomes;
        } finally {
            running.cancel(true);
        }
    }

    @Override
    public boolean batchesByDefault() {
        return plugin.batchesByDefault();
    }

    @Override
    public Optional<RateLimit> defaultRateLimit() {
        return plugin.defaultRateLimit();
    }

    @Override
    public List<String> credentials() {
        return plugin.credentials();
    }

    @Override
    public Optional<Trouble> trouble() {
        return plugin.trouble();
    }

    @Override
    public void close() {
        workers.close();
        plugin.close();
    }
}
