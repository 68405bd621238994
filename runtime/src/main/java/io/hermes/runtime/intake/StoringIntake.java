package io.hermes.runtime.intake;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.CollectorSpec.OnUnmatched;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Route;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.observe.Reception;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Receipt;
import io.hermes.runtime.store.sql.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The intake: reads and routes in memory, commits in groups, and answers only afterwards. */
public final class StoringIntake implements Intake {
    // With the time that it takes to notice, a sender has its 503 within two seconds.
    private static final Duration COMMIT_WITHIN = Duration.ofMillis(1800);

    /** The stored event whose action emits others, and what that action read. */
    public record Parent(UUID ref, Event event, Reads reads) {}

    /** Where events are written. */
    public record Storage(
            EventLog log, GroupCommit commits, @Nullable Spooling spool) {}

    private final Supplier<Configuration> configuration;

    private final Storage storage;
    private final DeliveredAnswers delivered;
    private final NamespaceLimits limits;
    private final Alerts alerts;
    private final Telemetry telemetry;
    private final Clock clock;

    public StoringIntake(
            Supplier<Configuration> configuration,
            Storage storage,
            DeliveredAnswers delivered,
            Alerts alerts,
            Telemetry telemetry,
            Clock clock) {
        this.configuration = configuration;

        this.storage = storage;
        this.delivered = delivered;
        this.limits = new NamespaceLimits(configuration, clock);
        this.alerts = alerts;
        this.telemetry = telemetry;
        this.clock = clock;
    }

    @Override
    public CompletableFuture<List<Receipt>> accept(String collector, List<Message> messages, List<Cursor> cursors) {
        return collect(
                collector,
                messages,
                cursors.stream()
                        .map(cursor ->
                                new EventLog.Position(collector, cursor.name(), cursor.value(), cursor.checkpoint()))
                        .toList());
    }

    @Override
    public CompletableFuture<List<Receipt>> alert(String collector, Message alert) {
        return acceptOwn(Rules.alertsAbout(collector), List.of(alert), null);
    }

    @Override
    public Optional<LimitReachedException> limitReached(String collector) {
        return limits.reachedBy(collector);
    }

    public NamespaceLimits limits() {
        return limits;
    }

    @Override
    public Optional<String> cursor(String collector, String name) {
        try {
            return storage.log().position(collector, name);
        } catch (StoreException e) {
            throw new StoreUnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Takes what Hermes makes itself: alerts, and the events that an executor of this name emits. */
    public CompletableFuture<List<Receipt>> acceptOwn(String name, List<Message> messages, @Nullable Parent parent) {
        Optional<LimitReachedException> reached = parent == null ? Optional.empty() : limits.reachedByEmitting(name);
        if (reached.isPresent()) {
            return CompletableFuture.failedFuture(reached.get());
        }
        limits.charge(name, parent == null ? 0 : messages.size());
        Reception reception = telemetry.reception(name);
        List<Arrival> arrivals = routing(configuration.get()).own(name, reception.traced(messages), parent);
        return reception
                .watch(commit(arrivals, List.of()))
                .thenApply(stored -> answer(arrivals, stored, OnUnmatched.Keep, reception));
    }

    private CompletableFuture<List<Receipt>> collect(
            String collector, List<Message> messages, List<EventLog.Position> positions) {
        Optional<LimitReachedException> reached = messages.isEmpty() ? Optional.empty() : limits.reachedBy(collector);
        if (reached.isPresent()) {
            return CompletableFuture.failedFuture(reached.get());
        }
        Reception reception = telemetry.reception(collector);
        Configuration current = configuration.get();
        CollectorSpec spec = current.rules().collectors().get(collector);
        if (spec == null) {
            return CompletableFuture.failedFuture(new StoreUnavailableException("the collector has just been removed"));
        }
        List<Arrival> arrivals = routing(current).collected(collector, spec, reception.traced(messages));
        limits.charge(collector, arrivals.size());
        if (spec.webhook() == null) {
            // A broker, a folder or a schedule keeps the event while the database is away, and waits for no delivery.
            return reception
                    .watch(commit(arrivals, positions))
                    .thenApply(stored -> answer(arrivals, stored, spec.onUnmatched(), reception));
        }
        Spooling spool = storage.spool();
        var stored = spool != null && all(arrivals, Arrival::maySpool)
                ? spool.submit(entries(arrivals))
                : commit(arrivals, List.of());
        var receipts =
                reception.watch(stored).thenApply(where -> answer(arrivals, where, spec.onUnmatched(), reception));
        if (spec.webhook().respond() != null) {
            receipts = receipts.thenApply(answered -> Streams.zip(
                            answered.stream(),
                            arrivals.stream(),
                            (receipt, arrival) ->
                                    receipt.seeing(Scope.of(arrival.entry().event())))
                    .toList());
        }
        return all(arrivals, arrival -> arrival.awaited().isEmpty())
                ? receipts
                : receipts.thenCompose(answered -> awaitDeliveries(arrivals, answered));
    }

    private Routing routing(Configuration current) {
        return new Routing(current, clock.instant());
    }

    private CompletableFuture<Optional<List<GroupCommit.Stored>>> commit(
            List<Arrival> arrivals, List<EventLog.Position> positions) {
        return storage.commits()
                .submit(entries(arrivals), positions, COMMIT_WITHIN)
                .thenApply(Optional::of);
    }

    private List<Receipt> answer(
            List<Arrival> arrivals,
            Optional<List<GroupCommit.Stored>> stored,
            OnUnmatched onUnmatched,
            Reception reception) {
        List<Receipt> receipts = new ArrayList<>(arrivals.size());
        for (Arrival arrival : arrivals) {
            Receipt receipt = arrival.receipt(stored.isPresent() ? stored.get().get(receipts.size()) : null);
            boolean unmatched =
                    receipt.status() == Receipt.Status.UNMATCHED || receipt.status() == Receipt.Status.REJECTED;
            if (unmatched && onUnmatched != OnUnmatched.Quiet) {
                alerts.unmatched(arrival.entry().event());
            }
            if (receipt.status() == Receipt.Status.ACCEPTED) {
                arrival.entry()
                        .deliveries()
                        .forEach(delivery ->
                                alerts.ifDead(delivery, arrival.entry().event()));
            }
            if (receipt.status() == Receipt.Status.UNDECODABLE) {
                alerts.undecodable(arrival.entry().event());
            }
            reception.answered(arrival.entry().stored(), receipt);
            receipts.add(receipt);
        }
        reception.end(receipts);
        return receipts;
    }

    /** A duplicate waits too: its sender gave up on the first answer, and still wants to know. */
    private CompletableFuture<List<Receipt>> awaitDeliveries(List<Arrival> arrivals, List<Receipt> receipts) {
        List<CompletableFuture<Receipt>> answers = new ArrayList<>();
        for (int i = 0; i < arrivals.size(); i++) {
            List<Route> routes = arrivals.get(i).awaited();
            Receipt receipt = receipts.get(i);
            answers.add(
                    routes.isEmpty() || receipt.isRepeat() || receipt.status() == Receipt.Status.UNDECODABLE
                            ? CompletableFuture.completedFuture(receipt)
                            : delivered.await(
                                    receipt, routes, arrivals.get(i).entry().event()));
        }
        return CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new))
                .thenApply(done -> answers.stream().map(CompletableFuture::join).toList());
    }

    private static List<Entry> entries(List<Arrival> arrivals) {
        List<Entry> entries = new ArrayList<>(arrivals.size());
        arrivals.forEach(arrival -> entries.add(arrival.entry()));
        return entries;
    }

    private static boolean all(List<Arrival> arrivals, Predicate<Arrival> test) {
        return Iterables.all(arrivals, test::test);
    }
}
