package io.hermes.runtime.execute;

import io.hermes.crds.executor.RateLimit;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.TemplateException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Carries out calls against one target. Retries, limits and the circuit breaker are not its business. */
public interface Executor extends AutoCloseable {
    /**
     * Gives one outcome per call, in order, and never blocks. There is one call unless the executor batches. The
     * future is cancelled when the time is up, and the work should then stop. Calls with one {@link Call#turn} must
     * reach the target in their order.
     */
    CompletableFuture<List<Outcome>> execute(List<Call> calls);

    /** If there is one, an attempt starts a run through it and lasts until that ends, and {@link #execute} is not used. */
    default Optional<Runner> runner() {
        return Optional.empty();
    }

    /** Whether calls come in batches even when the spec has no {@code batch}. */
    default boolean batchesByDefault() {
        return false;
    }

    /** The service's own limit, which holds when the spec has no {@code rateLimit}. */
    default Optional<RateLimit> defaultRateLimit() {
        return Optional.empty();
    }

    default Optional<Trouble> trouble() {
        return Optional.empty();
    }

    /** What it sends to be let in, beyond the values of Secrets: tokens that it has fetched, and logins as they are encoded. */
    default List<String> credentials() {
        return List.of();
    }

    /** Called once no call is under way. */
    @Override
    default void close() {}

    /** Runs calls one by one, so that a template that fails on one event costs only that call. Passes cancellation on. */
    static CompletableFuture<List<Outcome>> each(List<Call> calls, Function<Call, CompletableFuture<Outcome>> run) {
        if (calls.size() > 1) {
            return Rounds.run(
                    calls,
                    call -> call,
                    (first, second) -> false,
                    round -> round.stream().map(call -> start(call, run)).toList());
        }
        CompletableFuture<Outcome> only = start(calls.get(0), run);
        CompletableFuture<List<Outcome>> all = only.thenApply(List::of);
        var unused = all.whenComplete((outcomes, failure) -> {
            if (failure != null) {
                only.cancel(true);
            }
        });
        return all;
    }

    private static CompletableFuture<Outcome> start(Call call, Function<Call, CompletableFuture<Outcome>> run) {
        try {
            return run.apply(call);
        } catch (TemplateException | RefusedException e) {
            return CompletableFuture.completedFuture(Rounds.failure(e));
        }
    }
}
