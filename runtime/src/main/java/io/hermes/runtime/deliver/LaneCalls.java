package io.hermes.runtime.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.hermes.crds.route.RouteSpec;
import io.hermes.rules.engine.Batches;
import io.hermes.rules.engine.Breaker;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.SafeText;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.config.Scrubber;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.observe.Telemetry;
import io.hermes.runtime.store.BatchAnswers;
import io.hermes.runtime.store.CallSources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The calls that one lane has under way. It carries out what the engine decides at their start and end, in the lane's mailbox. */
final class LaneCalls {
    private static final Logger LOG = LoggerFactory.getLogger(LaneCalls.class);

    private final String name;
    private final DeliveryServices services;
    private final LaneQueue queue;
    private final Consumer<InFlightCall> onEnd;
    private final Set<InFlightCall> underWay = new HashSet<>();
    private String lastFailure = "";

    /** {@code onEnd} is told from any thread that a call has ended, and has {@link #end} called in the mailbox. */
    LaneCalls(String name, DeliveryServices services, LaneQueue queue, Consumer<InFlightCall> onEnd) {
        this.name = name;
        this.services = services;
        this.queue = queue;
        this.onEnd = onEnd;
    }

    int size() {
        return underWay.size();
    }

    boolean anyOn(RunningExecutor executor) {
        return underWay.stream().anyMatch(call -> call.executor.equals(executor));
    }

    String lastFailure() {
        return lastFailure;
    }

    void check(long now) {
        underWay.forEach(call -> call.check(now));
    }

    void abortAll() {
        underWay.forEach(call -> call.abort(Outcome.retry(CallResults.INTERRUPTED, "the pod was shutting down")));
    }

    /** Takes deliveries from the queue until a call is full, and tells whether anything was sent. */
    boolean start(RunningExecutor executor, Snapshot rules, Scrubber secrets, long now, long nanos) {
        Circuit circuit = executor.breaker.circuit(now);
        List<InFlightCall.Member> members = new ArrayList<>(Math.min(executor.batchSize, queue.waiting()));
        List<Ending> uncalled = new ArrayList<>(0);
        var privacy = new Batches.Privacy();
        while (queue.nextIsTrustedAt(nanos)
                && (members.isEmpty()
                        || Batches.mayJoin(
                                members.get(0).held().delivery(),
                                members.size() + queue.peekSize() - 1,
                                queue.peek(),
                                executor.batchSize))) {
            Event event = Calls.underRedaction(queue.peekEvent(), rules);
            if (executor.batchSize > 1
                    && !privacy.admit(queue.peek(), !event.redact().isEmpty())) {
                break;
            }
            KeyRun run = queue.next();
            HeldLease held = run.head;
            Decision decision = held.isSafe(now) ? Decisions.about(held.lease(), rules, circuit, Input.DUE, now) : null;
            PlannedCall planned = decision == null ? null : decision.call();
            if (planned != null) {
                members.add(member(held, event, planned, run.size() > 1, rules, secrets));
            } else {
                Change change = decision == null
                        ? Change.release(held.delivery())
                        : EchoedCredentials.scrubbed(decision.change());
                queue.done(1);
                if (run.size() == 1 || !Batches.leavesItsQueue(change)) {
                    run.cutAt(follower -> true);
                    services.settle(held, change, true);
                } else {
                    // Its lease must last for as long as its followers' call.
                    uncalled.add(new Ending(held, change, null));
                }
            }
            run.cutAt(follower -> {
                Event its = Calls.underRedaction(follower.lease().event(), rules);
                if (!privacy.admit(follower.delivery(), !its.redact().isEmpty())) {
                    return true;
                }
                Decision due = Decisions.about(follower.lease(), rules, circuit, Input.DUE, now);
                if (due.call() != null) {
                    members.add(member(follower, its, due.call(), true, rules, secrets));
                } else if (Batches.leavesItsQueue(due.change())) {
                    uncalled.add(new Ending(follower, EchoedCredentials.scrubbed(due.change()), null));
                } else {
                    return true;
                }
                return false;
            });
        }
        if (members.isEmpty()) {
            services.settleTogether(uncalled);
            return false;
        }
        var call = new InFlightCall(executor, members, uncalled, now, services);
        underWay.add(call);
        executor.breaker.started(call.first());
        call.whenEnded(() -> onEnd.accept(call));
        return !call.sentNothing();
    }

    private InFlightCall.Member member(
            HeldLease held, Event event, PlannedCall planned, boolean inRun, Snapshot rules, Scrubber secrets) {
        Delivery delivery = held.delivery();
        held.sends(planned.body());
        Telemetry.Span span = services.telemetry().attempt(name, event);
        Call.Turn turn = inRun
                ? new Call.Turn(
                        requireNonNull(delivery.order()).queue(), Batches.holdsUpWhenRefused(delivery, planned.step()))
                : null;
        Call call = Calls.of(
                delivery.event(),
                EchoedCredentials.hiddenIfIn(planned.body(), event, delivery),
                planned,
                span::carriedBy,
                held.answerRoom(),
                Reads.of(planned.step(), event, delivery.progress(), rules.rules()),
                text -> secrets.and(delivery.progress().credentials()).scrub(text),
                turn);
        return new InFlightCall.Member(held, planned.step(), call, span);
    }

    /** Gives each member of the call its own outcome. */
    void end(InFlightCall call, Configuration configuration) {
        underWay.remove(call);
        queue.done((int) call.members.stream()
                .filter(member -> !member.held().isFollower())
                .count());
        long now = services.clock().millis();
        Scrubber secrets = call.executor.scrubber(configuration.scrubberOf(name));
        for (InFlightCall.Member member : call.members) {
            secrets = secrets.and(member.held().delivery().progress().credentials());
        }
        List<CallResult> results = CallResults.of(call.outcomes(), secrets);
        Circuit circuit = tellBreaker(call, results, now);
        Snapshot rules = services.versions().of(configuration);
        List<Change> changes = new ArrayList<>(results.size());
        Supplier<BatchAnswers.Batch> batch = Suppliers.memoize(() -> new BatchAnswers.Batch(
                Lists.transform(call.members, member -> member.held().delivery()),
                Lists.transform(call.members, member -> member.call().reads())));
        List<Ending> keyed = new ArrayList<>(call.uncalled);
        Set<Long> heldUp = new HashSet<>();
        for (int i = 0; i < results.size(); i++) {
            InFlightCall.Member member = call.members.get(i);
            Call.Turn turn = member.call().turn();
            Input ended = call.ending(member, results.get(i));
            if (turn != null && heldUp.contains(turn.queue()) && ended instanceof Input.CallEnded behind) {
                ended = new Input.HeldUp(behind);
            }
            Decision decision = Decisions.about(member.held().lease(), rules, circuit, ended, now);
            boolean heldBack = decision.changes().isEmpty();
            Delivery delivery = member.held().delivery();
            Change change = heldBack ? Change.of(delivery, delivery) : decision.change();
            if (turn != null && Batches.holdsUp(change)) {
                heldUp.add(turn.queue());
            }
            if (heldBack && member.held().isFollower()) {
                changes.add(change);
                member.held().free();
                continue;
            } else if (heldBack) {
                change = Change.release(delivery);
            }
            changes.add(EchoedCredentials.noted(change, results.get(i), secrets, configuration.scrubberOf(name)));
            boolean awaited = member.step().route().spec().respondAfter() == RouteSpec.RespondAfter.Delivered;
            CallSources sources = sources(member.call().reads(), results.get(i), change, batch);
            if (delivery.place() != null) {
                keyed.add(new Ending(member.held(), changes.get(i), sources));
            } else {
                services.settle(member.held(), changes.get(i), sources, awaited || queue.isFull());
            }
        }
        services.settleTogether(keyed);
        for (int i = 0; i < changes.size(); i++) {
            call.members.get(i).span().end(changes.get(i));
        }
    }

    /** Most calls have none that the store must hear of. A chain whose answers are erased loses its lease, which tells it. */
    private static @Nullable CallSources sources(
            Reads reads, CallResult result, Change change, Supplier<BatchAnswers.Batch> batch) {
        boolean shared = result.sharedBy() > 1;
        boolean goesOn = (shared || !reads.isEmpty()) && passesAnswerOn(change);
        return goesOn || reads.hasElements() || reads.hasMembers()
                ? new CallSources(reads, shared && goesOn ? batch.get() : null, goesOn)
                : null;
    }

    private static boolean passesAnswerOn(Change change) {
        return change.after().stream()
                .anyMatch(next ->
                        next.progress().hasAnswerOf(change.before().task().action()));
    }

    /** A batch counts as one call, and any success in it shows that the target is there. */
    private Circuit tellBreaker(InFlightCall call, List<CallResult> results, long now) {
        CallResult best = Collections.min(results, Comparator.comparing(CallResult::kind));
        Breaker breaker = call.executor.breaker;
        boolean wasOpen = breaker.circuit(now).isOpen();
        breaker.ended(Lists.transform(call.members, member -> member.held().delivery()), best.kind(), now);
        Circuit circuit = breaker.circuit(now);
        if (best.kind() != CallResult.Kind.SUCCEEDED && best.kind().compareTo(CallResult.Kind.NOT_SENT) < 0) {
            lastFailure = SafeText.ofFailure(best);
        }
        if (circuit.isOpen() && !wasOpen) {
            LOG.atWarn()
                    .addKeyValue("executor", name)
                    .log("the circuit opened; {} wait. {}", circuit.down() ? "deliveries" : "retries", lastFailure);
            services.alerts()
                    .circuitOpened(name, lastFailure, call.members.get(0).call().event());
        } else if (wasOpen && !circuit.isOpen()) {
            LOG.atInfo().addKeyValue("executor", name).log("the circuit closed; deliveries resume");
        }
        return circuit;
    }
}
