package io.hermes.bench;

import io.hermes.bench.match.MatchTrial;
import io.hermes.bench.sdk.SdkTrial;
import java.nio.file.Path;
import java.util.Map;

/** One run of a job. */
public interface Trial {
    static Trial of(Job job, Server.Database database, Path folder) {
        return switch (job.work()) {
            case WEBHOOKS -> new WebhookTrial(job, database, folder);
            case SDK -> new SdkTrial(job, database, folder);
            case MATCH -> new MatchTrial(job);
            case START -> new StartTrial(job, database, folder);
        };
    }

    /** Gives a result for each of the job's rates. */
    Map<Integer, Result> run() throws Exception;
}
