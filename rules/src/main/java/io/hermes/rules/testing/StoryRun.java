package io.hermes.rules.testing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Preconditions;
import com.google.common.primitives.Longs;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.engine.Run;
import io.hermes.rules.engine.Snapshot;
import io.hermes.rules.engine.Subject;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.explain.Previews;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.explain.SupposedAnswer;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.match.Reading;
import io.hermes.rules.render.EmittedMessages;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import io.hermes.rules.testing.StoryStore.Stored;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays a story on a clock that jumps to whatever is due next. The engine decides every step, as in the runtime. This
 * class stands in for the lanes and the targets, and has room for any number of calls.
 */
final class StoryRun {
    private static final int MOST_STEPS = 200_000;
    private static final Run.Target RUN = new Run.Target("", "", "");

    /**
     * What became of a message's event, or of one that was emitted from it.
     *
     * @param stored null if it is undecodable or a duplicate
     */
    record Arrival(
            int request,
            Reading reading,
            boolean emitted,
            @Nullable Stored stored) {}

    /**
     * A call that is under way.
     *
     * @param run what it has started outside, if anything
     * @param result null if it has not ended by {@code endsAt}, which is then its deadline
     */
    private record Underway(
            long endsAt,
            int number,
            Delivery leased,
            PlannedCall planned,
            StoryCall call,
            @Nullable Run run,
            @Nullable CallResult result) {}

    private final Snapshot rules;
    private final StoryAnswers answers;
    private final Previews previews;
    private final StoryStore store;
    private final long start;
    private final List<StoryCall> calls = new ArrayList<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Map<UUID, Integer> requestOf = new HashMap<>();
    private final PriorityQueue<Underway> underway =
            new PriorityQueue<>(Comparator.comparingLong(Underway::endsAt).thenComparingInt(Underway::number));
    private long now;
    private int steps;

    StoryRun(Rules rules, StoryAnswers answers, Instant start) {
        this.rules = Snapshot.of(rules, 0);
        this.answers = answers;
        this.start = start.toEpochMilli();
        now = this.start;
        previews = new Previews(rules, Map.of());
        store = new StoryStore(this.rules, () -> now);
    }

    List<StoryCall> calls() {
        return calls;
    }

    List<Arrival> arrivals() {
        return arrivals;
    }

    /** Sends a request this long after the start. What is due at that very moment comes first. */
    void send(int request, Sample sample, long at) {
        runUntil(at);
        now = start + at;
        sample.read(rules.rules(), Instant.ofEpochMilli(now)).forEach(reading -> arrive(request, reading, false));
    }

    /** Does all that is due up to this long after the start. */
    void runUntil(long end) {
        while (true) {
            do {
                step();
            } while (store.groups().review(rules, now));
            stopAbandonedRuns();
            long callEnds =
                    underway.isEmpty() ? Long.MAX_VALUE : underway.element().endsAt();
            long due = store.first().map(Delivery::dueAt).orElse(Long.MAX_VALUE);
            long next = Longs.min(callEnds, due, store.groups().nextDeadline().orElse(Long.MAX_VALUE));
            if (next == Long.MAX_VALUE || next - start > end) {
                return;
            }
            now = Math.max(now, next);
            if (callEnds <= now) {
                end(underway.remove());
            } else if (due <= now) {
                begin(store.lease(store.first().orElseThrow()));
            }
        }
    }

    private void step() {
        Preconditions.checkArgument(
                ++steps <= MOST_STEPS,
                "the story has not ended after 200,000 steps; shorten it, end it with until, or look for a loop of routes");
    }

    private void arrive(int request, Reading reading, boolean emitted) {
        step();
        Stored stored =
                reading.problem() == null ? store.arrive(reading.event()).orElse(null) : null;
        arrivals.add(new Arrival(request, reading, emitted, stored));
        if (stored != null) {
            requestOf.put(stored.ref(), request);
        }
    }

    private void begin(Delivery leased) {
        Decision due = decide(leased, Input.DUE);
        PlannedCall planned = due.call();
        if (planned == null) {
            store.apply(due.changes());
            return;
        }
        try {
            call(leased, planned, previews.of(planned));
        } catch (TemplateException e) {
            refuse(leased, planned, CallResult.Kind.NOT_SENT, CallResult.TEMPLATE_FAILED, e);
        } catch (RefusedException e) {
            refuse(leased, planned, CallResult.Kind.REFUSED, e.reason(), e);
        }
    }

    private void refuse(
            Delivery leased, PlannedCall planned, CallResult.Kind kind, String reason, RuntimeException cause) {
        CallResult result = failure(kind, reason, String.valueOf(cause.getMessage()));
        store.apply(
                decide(leased, new Input.CallEnded(planned.step(), result, now)).changes());
    }

    private void call(Delivery leased, PlannedCall planned, Preview request) {
        var call = new StoryCall(now - start, leased.task().route(), request);
        calls.add(call);
        ExecutorPreview executor = previews.executorPreview(leased.executor());
        StoryAnswers.Reply reply = answers.next(leased.task());
        CallResult result = reply.answer() == null
                ? SupposedAnswer.success(executor)
                : reply.answer().resultAt(executor);
        Duration timeout = planned.step().timeout();
        Run run = executor.startsRuns() ? Run.of(leased, RUN, now, timeout).confirmedAs("") : null;
        if (run != null) {
            store.apply(decide(leased, new Input.RunAdmitted(run, Run.Admission.NEW))
                    .changes());
        }
        long deadline = run == null ? now + timeout.toMillis() : run.endBy(leased, rules, now);
        long answeredAt = now + reply.takes();
        underway.add(new Underway(
                Math.min(answeredAt, deadline),
                calls.size(),
                leased,
                planned,
                call,
                run,
                answeredAt <= deadline ? result : null));
    }

    private void end(Underway ended) {
        CallResult result =
                requireNonNullElse(ended.result(), failure(CallResult.Kind.NO_ANSWER, "Timeout", "no answer in time"));
        boolean succeeded = result.kind() == CallResult.Kind.SUCCEEDED;
        Run run = ended.run();
        Run.Phase phase =
                succeeded ? Run.Phase.SUCCEEDED : ended.result() == null ? Run.Phase.RUNNING : Run.Phase.FAILED;
        Decision decision = run == null
                ? decide(
                        ended.leased(),
                        new Input.CallEnded(
                                ended.planned().step(),
                                result,
                                start + ended.call().at()))
                : decide(owner(run).orElseThrow(), new Input.RunSeen(run, phase, result, now));
        ended.call().end(now - start, decision.change().attempt());
        if (succeeded && ended.planned().step().executor().emit() != null) {
            emit(ended.leased(), ended.planned());
        }
        store.apply(decision.changes());
        store.decide(
                ended.leased().event(),
                new Input.LeasesEnded(Set.of(ended.leased().fence())));
    }

    private void emit(Delivery leased, PlannedCall call) {
        Event parent = call.scope().event();
        Map<String, Template> params = call.step().action().params(leased.task().fallback());
        for (Message message : EmittedMessages.render(call.scope(), params, call.body(), call.idempotencyKey())) {
            for (Reading child : rules.rules().reader(leased.executor()).read(message, Instant.ofEpochMilli(now))) {
                arrive(
                        requireNonNull(requestOf.get(leased.event())),
                        new Reading(child.event().withParent(parent.id(), parent.hops() + 1), child.problem()),
                        true);
            }
        }
    }

    /** A run that belongs to no pending delivery is stopped. */
    private void stopAbandonedRuns() {
        underway.removeIf(each -> {
            boolean abandoned = each.run() != null && owner(each.run()).isEmpty();
            if (abandoned) {
                each.call().end(now - start, null);
            }
            return abandoned;
        });
    }

    private Optional<Delivery> owner(Run run) {
        return store.get(run.event()).rows().stream()
                .filter(row -> row.awaitsRun() && Run.idOf(row).equals(run.id()))
                .findFirst();
    }

    private Decision decide(Delivery delivery, Input input) {
        Supplier<Event> event = () -> delivery.origin().gathered()
                ? store.groups().eventOf(delivery)
                : store.get(delivery.event()).event();
        return Engine.decide(Subject.of(delivery, event), rules, Circuit.CLOSED, input, now);
    }

    private static CallResult failure(CallResult.Kind kind, String reason, String message) {
        return new CallResult(kind, reason, message, new byte[0], new byte[0], Duration.ZERO, 1);
    }
}
