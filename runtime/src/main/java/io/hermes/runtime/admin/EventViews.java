package io.hermes.runtime.admin;

import com.google.common.base.Strings;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Seat;
import io.hermes.rules.engine.State;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.explain.SafeText;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.history.PastAttempt;
import io.hermes.runtime.history.Redactions;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.store.RepeatRows;
import io.hermes.runtime.store.StoredEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stored events as people may see them: whatever their collector redacts is hidden here. */
final class EventViews {
    private static final int MOST_ATTEMPTS = 200;
    private static final int MOST_CHILDREN = 50;
    private static final int MOST_NAMESAKES = 10;

    private final ScopedRuntime runtime;
    private final History history;
    private final Plots plots;
    private final LargeEventGate largeEvents;

    EventViews(ScopedRuntime runtime, LargeEventGate largeEvents) {
        this.largeEvents = largeEvents;
        this.runtime = runtime;
        history = runtime.history();
        plots = runtime.plots();
    }

    /** Finds an event by its ref, or by an id that only it has. */
    ListedEvent resolve(String refOrId) {
        List<ListedEvent> found = Names.asUuid(refOrId)
                .flatMap(history::find)
                .map(List::of)
                .orElseGet(() -> refOrId.isEmpty() ? List.of() : history.lookUp(Field.ID, refOrId, MOST_NAMESAKES));
        if (found.size() > 1) {
            throw new Problem(
                    409,
                    "several events have this id; name one by its ref: "
                            + String.join(
                                    ", ",
                                    found.stream()
                                            .map(each -> each.ref() + " ("
                                                    + each.flow().collector() + ", "
                                                    + each.flow().type() + ", " + Names.of(each.status()) + ")")
                                            .toList()));
        }
        return found.stream().findFirst().orElseThrow(EventViews::unknown);
    }

    /** Whether the event is the scope's own, and not one that another namespace has shared with it. */
    boolean isOwn(ListedEvent listed) {
        return runtime.scope().owns(listed.flow().collector());
    }

    void requireOwn(ListedEvent listed, String verb) {
        if (!isOwn(listed)) {
            throw new Problem(
                    403,
                    "this event came from the shared collector %s, so only that collector's namespace can %s it"
                            .formatted(listed.flow().collector(), verb));
        }
    }

    Event whole(ListedEvent listed) {
        return read(listed).orElseThrow(EventViews::unknown);
    }

    private Optional<Event> read(ListedEvent listed) {
        largeEvents.admit(listed);
        return history.read(listed.ref()).map(StoredEvent::event);
    }

    Body shownBody(ListedEvent listed) {
        return redactions().shown(listed, whole(listed)).body();
    }

    List<EventSummary> summaries(List<ListedEvent> events, Filter filter) {
        return summaries(events, filter, redactions()::of);
    }

    private List<EventSummary> summaries(
            List<ListedEvent> events, Filter filter, Function<ListedEvent, Redaction> redaction) {
        Map<UUID, History.LastMessage> messages = history.lastMessages(events.stream()
                .flatMap(event -> event.decisive(filter).stream())
                .toList());
        return events.stream()
                .map(event -> EventSummary.of(
                        event,
                        Strings.emptyToNull(
                                event.decisive(filter).map(Delivery::reason).orElse("")),
                        Strings.emptyToNull(message(event, messages.get(event.ref()), redaction))))
                .toList();
    }

    private static String message(
            ListedEvent event, History.@Nullable LastMessage last, Function<ListedEvent, Redaction> redaction) {
        if (last == null) {
            return event.problems().isEmpty() ? "" : String.join("; ", problems(event, redaction.apply(event)));
        }
        return redaction.apply(event).hidesAnything()
                ? SafeText.ofAttempt(last.reason(), last.called(), last.text())
                : last.text();
    }

    static List<String> problems(ListedEvent event, Redaction redaction) {
        return redaction.hidesAnything()
                ? event.problems().stream().map(SafeText::ofProblem).toList()
                : event.problems();
    }

    Trace trace(ListedEvent listed) {
        return trace(
                listed,
                redactions().of(listed),
                repeat -> new Redaction(redactions().paths(listed, repeat)));
    }

    /** The trace with nothing of this one event hidden. Its parent and children stay as they are. */
    Trace revealed(ListedEvent listed) {
        return trace(listed, Redaction.NONE, repeat -> Redaction.NONE);
    }

    /** A release that knew no repeats may have erased the event and left them. */
    List<RepeatRows.Repeat> repeats(ListedEvent listed, Event event) {
        return listed.repeated() && !listed.erased() ? history.repeats(listed.ref(), event) : List.of();
    }

    private static Trace.Repeat shown(RepeatRows.Repeat repeat, Redaction redaction) {
        Event shown = redaction.apply(repeat.event());
        return new Trace.Repeat(
                repeat.ref(),
                shown.receivedAt(),
                shown.headers(),
                Trace.Content.of(repeat.event().body(), shown.body()),
                repeat.sentAs());
    }

    private Trace trace(ListedEvent listed, Redaction redaction, Function<Event, Redaction> ofRepeat) {
        Event event = whole(listed);
        List<RepeatRows.Repeat> repeats = repeats(listed, event);
        Event shown = Redactions.shown(redaction, listed, event);
        List<ActionOutcome> actions = actions(listed);
        List<ListedEvent> children = history.lookUp(Field.PARENT, listed.ref().toString(), MOST_CHILDREN + 1);
        var waits = new Waits(
                runtime.rules(), runtime.lanes(), executor -> plots.lastMinute().circuitOpen(executor));
        List<PastAttempt> attempts = history.attempts(listed.ref(), MOST_ATTEMPTS);
        var overTime =
                new WaitsOverTime(runtime.rules(), history, listed, event, shown, redaction.hidesAnything(), attempts);
        List<GroupView> groups = GroupView.of(listed, history, runtime.rules());
        return new Trace(
                summaries(List.of(listed), Filter.ANY, same -> redaction).get(0),
                !isOwn(listed),
                redaction.hidesAnything()
                        || repeats.stream()
                                .anyMatch(
                                        repeat -> ofRepeat.apply(repeat.event()).hidesAnything()),
                Waits.why(
                        listed,
                        actions,
                        listed.decisive(Filter.ANY)
                                .map(delivery -> owed(delivery, waits, overTime, redaction, groups)
                                        .why())),
                event.priority(),
                event.hops(),
                shown.headers(),
                shown.query(),
                Trace.Content.of(event.body(), shown.body()),
                event.envelope() == null || shown.envelope() == null
                        ? null
                        : Trace.Content.of(event.envelope(), shown.envelope()),
                problems(listed, redaction),
                actions,
                listed.deliveries().stream()
                        .map(delivery -> owed(delivery, waits, overTime, redaction, groups))
                        .toList(),
                groups,
                attempts.stream()
                        .map(attempt -> redaction.hidesAnything() ? attempt.redacted() : attempt)
                        .toList(),
                Optional.ofNullable(listed.parent())
                        .flatMap(history::find)
                        .map(parent -> summaries(List.of(parent), Filter.ANY).get(0))
                        .orElse(null),
                summaries(children.stream().limit(MOST_CHILDREN).toList(), Filter.ANY),
                children.size() > MOST_CHILDREN,
                repeats.stream()
                        .map(repeat -> shown(repeat, ofRepeat.apply(repeat.event())))
                        .toList(),
                listed.repeated() ? history.repeatsNotKept(listed.ref()) : 0);
    }

    List<ActionOutcome> actions(ListedEvent listed) {
        return ActionOutcome.of(listed, history.finishedActions(listed.ref()));
    }

    /** What a group's actions wait for, as its leader's own trace would say it. */
    private Optional<String> whyOfGroup(UUID leader, String route, Waits waits) {
        return history.find(leader)
                .flatMap(listed -> listed.deliveries().stream()
                        .filter(delivery -> delivery.origin().gathered()
                                && delivery.state().isPending()
                                && delivery.task().route().equals(route))
                        .findFirst()
                        .map(action -> {
                            Redaction redaction = redactions().of(listed);
                            Event event = whole(listed);
                            var overTime = new WaitsOverTime(
                                    runtime.rules(),
                                    history,
                                    listed,
                                    event,
                                    Redactions.shown(redaction, listed, event),
                                    redaction.hidesAnything(),
                                    List.of());
                            return owed(action, waits, overTime, redaction, List.of())
                                    .why();
                        }));
    }

    private Trace.Owed owed(
            Delivery delivery, Waits waits, WaitsOverTime overTime, Redaction redaction, List<GroupView> groups) {
        Optional<RunView> run = RunView.of(delivery, history, redaction);
        Optional<ListedEvent> ahead = Optional.ofNullable(delivery.state() == State.BLOCKED ? delivery.order() : null)
                .flatMap(history::headOf);
        return new Trace.Owed(
                delivery.task().route(),
                delivery.task().action(),
                delivery.executor(),
                delivery.task().fallback(),
                delivery.state().stored(),
                delivery.reason(),
                delivery.tries().attempts(),
                runtime.configuration()
                        .scrubberOf(delivery.executor())
                        .scrub(overTime.why(
                                delivery,
                                run.map(shown -> shown.why(delivery.task()))
                                        .orElseGet(() -> Seat.is(delivery)
                                                ? GroupView.why(
                                                        delivery,
                                                        groups,
                                                        runtime.rules(),
                                                        leader -> whyOfGroup(
                                                                leader,
                                                                delivery.task().route(),
                                                                waits))
                                                : waits.of(delivery, ahead)))),
                delivery.state() == State.SCHEDULED
                                && !delivery.awaitsRun()
                                && !overTime.hidesTime(delivery)
                                && !Seat.is(delivery)
                        ? Instant.ofEpochMilli(delivery.dueAt())
                        : null,
                ahead.map(ListedEvent::ref).orElse(null),
                overTime.cancelledBy(delivery).orElse(null),
                waits.following(delivery.task()),
                run.orElse(null));
    }

    Redactions redactions() {
        return history.redactions();
    }

    private static Problem unknown() {
        return new Problem(
                404,
                "no stored event has this ref or id. A request that was refused is never stored, and finished events go when retention ends");
    }
}
