package io.hermes.runtime.deliver;

import com.google.common.hash.Hashing;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.event.Json;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.store.RuleRevisions;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Tells the store which rules this pod runs, and learns which the others do, so that older rules never judge newer work. */
final class RuleVersions {
    private final RuleRevisions store;
    private final Supplier<Configuration> current;

    // Written by the chore that calls exchange().
    private volatile Snapshot known = Snapshot.of(Rules.NONE, 0);
    private long fingerprint;

    RuleVersions(RuleRevisions store, Supplier<Configuration> current) {
        this.store = store;
        this.current = current;
    }

    Snapshot current() {
        return of(current.get());
    }

    /** A configuration's rules, with what is known of the other pods'. */
    Snapshot of(Configuration configuration) {
        Snapshot own = configuration.snapshot();
        Snapshot seen = known;
        return isSame(seen, own)
                ? seen
                : new Snapshot(own.rules(), own.revision(), own.revision(), seen.newestRunning());
    }

    void exchange() {
        Snapshot own = current.get().snapshot();
        long mark = isSame(known, own) ? fingerprint : fingerprint(own.rules());
        RuleRevisions.Seen seen = store.announce(own.revision(), mark);
        fingerprint = mark;
        known = new Snapshot(own.rules(), own.revision(), seen.newestSame(), seen.newestRunning());
    }

    private static boolean isSame(Snapshot a, Snapshot b) {
        return a.rules().equals(b.rules()) && a.revision() == b.revision();
    }

    private static long fingerprint(Rules rules) {
        var hasher = Hashing.sha256().newHasher();
        rules.router().routes().forEach(route -> hasher.putBytes(Json.write(List.of(route.name(), route.spec()))));
        return hasher.putBytes(Json.write(new TreeMap<>(rules.executors())))
                .hash()
                .asLong();
    }
}
