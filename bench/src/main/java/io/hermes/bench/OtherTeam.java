package io.hermes.bench;

import io.hermes.bench.driver.Driver;
import io.hermes.bench.driver.Ledger;
import io.hermes.bench.driver.Load;
import io.hermes.bench.gateway.Manifests;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A second team in a shared runtime, with a sender and a target of its own. It exists only in a job with a teamLimit. */
final class OtherTeam implements AutoCloseable {
    private static final String NAMESPACE = "other";

    private final Job job;
    private final @Nullable Driver driver;
    private final Ledger ledger;
    private Ledger.Counts from;

    OtherTeam(Job job) throws IOException {
        this.job = job;
        this.ledger = new Ledger(job.actions());
        this.driver = job.teamLimit() == 0 ? null : new Driver(job, "/hooks/" + NAMESPACE + "/orders", ledger);
        this.from = ledger.counts();
    }

    String manifests() {
        return driver == null ? "" : Manifests.ofOtherTeam(job, NAMESPACE, driver.targetUrl());
    }

    /** Sends at the job's rate until it is closed, whatever the answers. */
    void flood(List<Integer> ports) {
        if (driver != null && job.flood() > 0) {
            driver.connect(ports);
            driver.apply(new Load(job.flood(), Long.MAX_VALUE, false));
        }
    }

    void startCounting() {
        from = ledger.counts();
    }

    Result addTo(Result result, double seconds) {
        Ledger.Counts to = ledger.counts();
        return driver == null
                ? result
                : result.with(Figure.FLOOD_ACCEPTED, (to.accepted() - from.accepted()) / seconds)
                        .with(Figure.FLOOD_REFUSED, (to.refused() - from.refused()) / seconds);
    }

    @Override
    public void close() throws IOException {
        if (driver != null) {
            driver.close();
        }
    }
}
