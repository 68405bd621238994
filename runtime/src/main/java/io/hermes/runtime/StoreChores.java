package io.hermes.runtime;

import io.hermes.runtime.chore.Chore;
import io.hermes.runtime.collect.file.ReadMarks;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.Cursors;
import io.hermes.runtime.store.Retention;
import io.hermes.runtime.store.SourceLeases;
import io.hermes.runtime.store.sql.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** The background work that keeps the store small. */
final class StoreChores {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private StoreChores() {}

    static List<Chore> of(
            Database database,
            Clock clock,
            Counters counters,
            SourceLeases leases,
            Supplier<Configuration> configuration) {
        Supplier<Duration> retention = () -> configuration.get().retention();
        var marks = new ReadMarks(new Cursors(database), clock);
        return List.of(
                new Chore("folding counters", counters::fold, SECOND),
                new Chore("retention", SECOND, new Retention(database, clock, retention)::sweep),
                new Chore(
                        "forgetting collectors that are gone",
                        Duration.ofMinutes(10),
                        () -> leases.sweep(retention.get())),
                Chore.every(
                        "forgetting files that are gone",
                        Duration.ofHours(1),
                        () -> marks.sweep(configuration.get().rules().collectors())));
    }
}
