package io.hermes.runtime.health;

import com.google.common.collect.Maps;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.engine.Snapshot;
import io.hermes.runtime.deliver.Backlogs;
import io.hermes.runtime.observe.FailureRun;
import io.hermes.runtime.observe.Plots;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that health is judged from. While the store is away, what was read from it stays as it last was.
 *
 * @param runtime the runtime's name
 * @param storeTrouble why this pod cannot use the store
 * @param firstDueGroup the earliest deadline of a group that has passed and has not been acted on
 * @param runs of all pods
 */
record Readings(
        Instant now,
        String runtime,
        Snapshot rules,
        Health.Store store,
        Optional<Trouble> storeTrouble,
        Backlogs.Count backlogs,
        Plots.LastMinute rates,
        Optional<Instant> firstDueGroup,
        Map<FailureRun.Key, FailureRun> runs) {

    /** The runs of one sort. */
    Map<FailureRun.Key, FailureRun> runs(FailureRun.Sort sort) {
        return Maps.filterKeys(runs, key -> key.sort() == sort);
    }

    /** A trouble that dates from when it was first found. */
    Finding noticed(
            String kind, String name, String reason, String message, String remedy, List<Finding.Resource> affects) {
        FailureRun noticed = runs.get(new FailureRun.Key(FailureRun.Sort.NOTICED, kind, name, reason));
        Instant since = noticed == null ? now : Instant.ofEpochMilli(noticed.first());
        return new Finding(kind, name, reason, message, since, remedy, affects);
    }
}
