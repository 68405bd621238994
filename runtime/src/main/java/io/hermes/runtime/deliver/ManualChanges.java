package io.hermes.runtime.deliver;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.match.Router;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.sql.Database;
import java.time.Clock;
import java.util.Collection;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a person can do to stored events. Each call is one transaction, so give it a page of a few hundred refs. Each
 * returns how many events it changed.
 */
public final class ManualChanges {
    private final Corrections corrections;
    private final Supplier<Policy> policy;
    private final Supplier<Router> router;
    private final Clock clock;

    public ManualChanges(Database database, Dispatcher dispatcher, Supplier<Router> router, Clock clock) {
        this.corrections = new Corrections(database, clock, dispatcher);
        this.policy = dispatcher::policy;
        this.router = router;
        this.clock = clock;
    }

    /** Resumes dead and cancelled deliveries at their action, brings retries forward, and routes unmatched events. */
    public int replay(Collection<UUID> events, DeliveryFilter selection) {
        return apply(events, replays -> replays.replay(selection));
    }

    /** Matches afresh, and skips the actions that have succeeded. Events with a call under way are left out. */
    public int reroute(Collection<UUID> events) {
        return apply(events, Replays::reroute);
    }

    /** Gives up pending and dead deliveries, which frees their ordering keys. */
    public int cancel(Collection<UUID> events, DeliveryFilter selection, String by) {
        return apply(events, replays -> replays.cancel(selection, by));
    }

    private int apply(Collection<UUID> events, Function<Replays, Corrections.Correction> decide) {
        return corrections.apply(
                events, subject -> decide.apply(new Replays(policy.get(), router.get(), subject, clock.millis())));
    }
}
