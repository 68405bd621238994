package io.hermes.runtime.admin;

import com.google.common.base.Strings;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.State;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Filter.Field;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.observe.Plots;
import io.hermes.runtime.store.StoredEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Stored events as people may see them: whatever their collector redacts is hidden here. */
final class EventViews {
    private static final int MOST_ATTEMPTS = 200;
    private static final int MOST_CHILDREN = 50;
    private static final int MOST_NAMESAKES = 10;

    private final AdminServer.Parts parts;
    private final History history;
    private final Plots plots;
    private final LargeEventGate largeEvents;

    EventViews(AdminServer.Parts parts, History history, Plots plots, LargeEventGate largeEvents) {
        this.largeEvents = largeEvents;
        this.parts = parts;
        this.history = history;
        this.plots = plots;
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
                                                    + each.flow().collector() + ", " + Names.of(each.status()) + ")")
                                            .toList()));
        }
        return found.stream().findFirst().orElseThrow(EventViews::unknown);
    }

    Event whole(ListedEvent listed) {
        return read(listed).orElseThrow(EventViews::unknown);
    }

    private Optional<Event> read(ListedEvent listed) {
        largeEvents.admit(listed);
        return history.read(listed.ref()).map(StoredEvent::event);
    }

    Body shownBody(ListedEvent listed) {
        return redaction(listed).apply(whole(listed)).body();
    }

    List<EventSummary> summaries(List<ListedEvent> events, Filter filter) {
        Map<UUID, String> messages = history.lastMessages(events.stream()
                .flatMap(event -> event.decisive(filter).stream())
                .toList());
        return events.stream()
                .map(event -> {
                    String message = messages.getOrDefault(event.ref(), String.join("; ", event.problems()));
                    return EventSummary.of(
                            event,
                            Strings.emptyToNull(
                                    event.decisive(filter).map(Delivery::reason).orElse("")),
                            message.isEmpty() ? null : masked(event, message));
                })
                .toList();
    }

    Trace trace(ListedEvent listed) {
        Event event = whole(listed);
        Redaction redaction = redaction(listed);
        Event shown = redaction.apply(event);
        UnaryOperator<String> mask = text -> redaction.scrub(event, text);
        var waits = new Waits(
                parts.rules(),
                parts.dispatcher().lanes(),
                executor -> plots.lastMinute().circuitOpen(executor));
        return new Trace(
                summaries(List.of(listed), Filter.ANY).get(0),
                Waits.why(
                        listed,
                        listed.decisive(Filter.ANY)
                                .map(delivery -> owed(delivery, waits).why())),
                event.priority(),
                event.hops(),
                shown.headers(),
                shown.query(),
                Trace.Content.of(event.body(), shown.body()),
                event.envelope() == null || shown.envelope() == null
                        ? null
                        : Trace.Content.of(event.envelope(), shown.envelope()),
                listed.problems().stream().map(mask).toList(),
                listed.deliveries().stream()
                        .map(delivery -> owed(delivery, waits))
                        .toList(),
                history.attempts(listed.ref(), MOST_ATTEMPTS).stream()
                        .map(attempt -> attempt.masked(mask))
                        .toList(),
                Optional.ofNullable(listed.parent())
                        .flatMap(history::find)
                        .map(parent -> summaries(List.of(parent), Filter.ANY).get(0))
                        .orElse(null),
                summaries(history.lookUp(Field.PARENT, listed.ref().toString(), MOST_CHILDREN), Filter.ANY));
    }

    private Trace.Owed owed(Delivery delivery, Waits waits) {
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
                parts.configuration().get().scrubber().scrub(waits.of(delivery, ahead)),
                delivery.state() == State.SCHEDULED ? Instant.ofEpochMilli(delivery.dueAt()) : null,
                ahead.map(ListedEvent::ref).orElse(null),
                waits.following(delivery.task()));
    }

    /** Reads the body only if something in it may have to be hidden. */
    private String masked(ListedEvent listed, String text) {
        Redaction redaction = redaction(listed);
        return redaction.hidesAnything()
                ? read(listed).map(event -> redaction.scrub(event, text)).orElse("")
                : text;
    }

    private Redaction redaction(ListedEvent listed) {
        return Redaction.of(parts.rules(), listed.flow().collector());
    }

    private static Problem unknown() {
        return new Problem(
                404,
                "no stored event has this ref or id. A request that was refused is never stored, and finished events go when retention ends");
    }
}
