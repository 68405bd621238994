package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Snapshot;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.sql.Database;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** What a person can do to stored events. Give each call a page of a few hundred different refs. */
public final class ManualChanges {
    private final Corrections corrections;
    private final Supplier<Snapshot> rules;
    private final Clock clock;

    public ManualChanges(Database database, Dispatcher dispatcher, Clock clock) {
        this.corrections = new Corrections(database, clock, dispatcher, dispatcher.pageBytes());
        this.rules = dispatcher::rules;
        this.clock = clock;
    }

    /** Resumes dead and cancelled deliveries at their action, brings retries forward, and routes unmatched events. */
    public Corrections.Result replay(List<UUID> events, DeliveryFilter filter) {
        return apply(events, new Input.Replay(filter));
    }

    /** Matches afresh, and skips the actions that have succeeded. An event with a call under way is left out, or ends the page early if it is stranded. */
    public Corrections.Result reroute(List<UUID> events, boolean cancelledToo) {
        return apply(events, new Input.Reroute(cancelledToo));
    }

    /** Gives up pending and dead deliveries, which frees their ordering keys. */
    public Corrections.Result cancel(List<UUID> events, DeliveryFilter filter, String by) {
        return apply(events, new Input.Cancel(filter, by));
    }

    /** Cancels what is unfinished, and removes what the events carried and what targets said of them. */
    public Corrections.Result erase(List<UUID> events, String by) {
        return apply(events, new Input.Erase(by));
    }

    private Corrections.Result apply(List<UUID> events, Input input) {
        return corrections.apply(
                events, subject -> Engine.decide(subject, rules.get(), Circuit.CLOSED, input, clock.millis()));
    }
}
