package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Undo;
import io.hermes.rules.manifest.NamespaceScope;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.Erasures;
import io.hermes.runtime.store.RepeatRows;
import io.hermes.runtime.store.sql.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a person can do to stored events. Give each call a page of a few hundred different refs. */
public final class ManualChanges {
    private static final int PAGE = 200;
    private static final Duration MARGIN = Duration.ofMillis(200);

    private final Dispatcher dispatcher;
    private final Corrections corrections;
    private final Erasures erasures;
    private final DerivedEvents derived;
    private final Supplier<Snapshot> rules;
    private final Clock clock;

    public ManualChanges(Database database, Dispatcher dispatcher, Clock clock) {
        this.dispatcher = dispatcher;
        this.corrections = new Corrections(
                database,
                clock,
                dispatcher,
                dispatcher.pageBytes(),
                () -> dispatcher.rules().rules());
        this.erasures = new Erasures(database);
        this.derived = new DerivedEvents(erasures);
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

    /** Cancels what is unfinished, and removes what the events carried and what targets said of them. What derives from them goes too, and is not counted. */
    public Corrections.Result erase(List<UUID> events, String by) {
        return erase(events, by, Corrections.Journal.NONE);
    }

    /** The same, with a record of these events themselves. */
    public Corrections.Result erase(List<UUID> events, String by, Corrections.Journal<?> journal) {
        Corrections.Result result = eraseWithDescendants(events, by, journal);
        eraseDue(by);
        return result;
    }

    /** Erases repeats, and leaves the events that they repeat. */
    public void eraseRepeats(List<RepeatRows.Listed> repeats) {
        corrections.eraseRepeats(repeats);
        eraseDue("an erasure");
    }

    /** These are noted in the store, so that they are not forgotten when a pod dies. */
    private void eraseDue(String by) {
        for (List<UUID> page = erasures.due(PAGE); !page.isEmpty(); page = erasures.due(PAGE)) {
            eraseWithDescendants(page, by + Erasures.WHY_DERIVED, Corrections.Journal.NONE);
            erasures.done(page);
        }
    }

    private Corrections.Result eraseWithDescendants(List<UUID> events, String by, Corrections.Journal<?> journal) {
        erasures.rememberOldBatches(events);
        Corrections.Result result = apply(events, NamespaceScope.ALL, ref -> new Input.Erase(by), journal);
        // Also for those that were erased before, since a pod may have died between the two.
        for (List<UUID> page : Lists.partition(derived.of(events), PAGE)) {
            eraseWithDescendants(page, by, Corrections.Journal.NONE);
        }
        return result;
    }

    /** Keeps this pod's lanes, for a second, from sending a backlog while it is being put back. */
    public void pauseBacklogs(Set<String> executors) {
        dispatcher.pauseClaims(executors);
    }

    /** Puts back what requests have started and not sent, also what this pod's lanes hold ready. */
    public Corrections.Result putBack(
            Map<UUID, Undo> undos, NamespaceScope scope, Function<Set<Long>, Corrections.Journal<?>> journal) {
        return dispatcher.withUnstarted(
                undos.keySet(),
                unstarted -> apply(
                        List.copyOf(undos.keySet()),
                        scope,
                        ref -> new Input.PutBack(requireNonNull(undos.get(ref)), unstarted),
                        journal.apply(unstarted)));
    }

    /** Returns once no pod can start a call with what has been cancelled or erased so far. */
    public void awaitLanes() {
        Uninterruptibles.sleepUninterruptibly(HeldLease.TRUSTED_FOR.plus(MARGIN));
    }

    private Corrections.Result apply(List<UUID> events, Input input) {
        return apply(events, NamespaceScope.ALL, ref -> input, Corrections.Journal.NONE);
    }

    /** Asks the engine about each event with an input of its own, and keeps a record. */
    public Corrections.Result apply(
            List<UUID> events, NamespaceScope scope, Function<UUID, Input> inputs, Corrections.Journal<?> journal) {
        return corrections.apply(
                events,
                scope,
                subject -> Engine.decide(
                        subject, rules.get(), Circuit.CLOSED, inputs.apply(subject.ref()), clock.millis()),
                journal);
    }
}
