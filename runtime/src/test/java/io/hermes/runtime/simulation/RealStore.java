package io.hermes.runtime.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.hermes.rules.engine.Change;
import io.hermes.rules.engine.Circuit;
import io.hermes.rules.engine.Decision;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Engine;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.Subject;
import io.hermes.runtime.TestRuntime;
import io.hermes.runtime.store.Corrections;
import io.hermes.runtime.store.DeliveryRows;
import io.hermes.testkit.ManualClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a real runtime's store for the model, and makes a person's changes in it. */
final class RealStore {
    private final TestRuntime runtime;
    private final ManualClock clock;
    private final Map<String, UUID> refs = new LinkedHashMap<>();
    private final Map<String, EventStatus> statuses = new HashMap<>();
    private List<Delivery> rows = List.of();

    RealStore(TestRuntime runtime, ManualClock clock) {
        this.runtime = runtime;
        this.clock = clock;
    }

    /** Retention may strike at any time, so the events are listed last. Then none seems to have lost a delivery. */
    void refresh() {
        rows = readRows();
        list();
    }

    /** Reads which events there are, and their statuses. */
    void list() {
        refs.clear();
        for (JsonNode item : runtime.api("/events?limit=100").path("items")) {
            String id = item.path("id").asText();
            if (item.path("collector").asText().equals("in")) {
                refs.put(id, UUID.fromString(item.path("ref").asText()));
                statuses.put(
                        id, EventStatus.valueOf(item.path("status").asText().toUpperCase(Locale.ROOT)));
            }
        }
    }

    List<Delivery> readRows() {
        return runtime.hermes().database().read(sql -> DeliveryRows.ofEvents(sql, refs.values()));
    }

    boolean has(String id) {
        return refs.containsKey(id);
    }

    UUID ref(String id) {
        return refs.get(id);
    }

    /** While deliveries move, the listed status may be of another moment than the rows, so it is worked out from them. */
    EventView view(String id, boolean atRest) {
        UUID ref = refs.get(id);
        List<Delivery> own =
                rows.stream().filter(row -> row.event().equals(ref)).toList();
        EventStatus listed = statuses.get(id);
        return new EventView(
                id,
                atRest ? listed : status(own, listed != EventStatus.UNMATCHED),
                own,
                Suppliers.memoize(() -> history(ref)));
    }

    /** Lanes may act on a change before it can be read back, so the model is shown what the transaction wrote. */
    void carryOut(UUID ref, Move.Request request, Model model, int version) {
        List<Runnable> reports = new ArrayList<>();
        change(ref, subject -> {
            Decision decision = Engine.decide(
                    subject, runtime.hermes().dispatcher().rules(), Circuit.CLOSED, request.input(), clock.millis());
            Subject.History history = subject.history().get();
            List<Delivery> after = new ArrayList<>(subject.deliveries());
            for (Change change : decision.changes()) {
                after.removeIf(row -> row.fence() == change.before().fence());
            }
            decision.changes().forEach(change -> after.addAll(change.after()));
            after.addAll(decision.added());
            boolean matched = !history.routes().isEmpty();
            List<Note> notes = Stream.concat(history.attempts().stream(), decision.notes().stream())
                    .toList();
            reports.add(() -> model.requested(
                    request,
                    new EventView(
                            request.event(),
                            status(subject.deliveries(), matched),
                            subject.deliveries(),
                            history::attempts),
                    decision.changesAnything(),
                    new EventView(
                            request.event(), status(after, matched || decision.routing() != null), after, () -> notes),
                    version));
            return decision;
        });
        Iterables.getLast(reports, () -> {}).run(); // A transaction may be tried again.
    }

    private List<Note> history(UUID ref) {
        List<Note> notes = new ArrayList<>();
        change(ref, subject -> {
            notes.addAll(subject.history().get().attempts());
            return Decision.NONE;
        });
        return notes;
    }

    private void change(UUID ref, Function<Subject, Decision> decide) {
        new Corrections(
                        runtime.hermes().database(),
                        clock,
                        runtime.hermes().dispatcher(),
                        Long.MAX_VALUE,
                        () -> runtime.hermes().dispatcher().rules().rules())
                .apply(List.of(ref), decide);
    }

    private static EventStatus status(List<Delivery> rows, boolean matched) {
        return matched ? EventStatus.of(Lists.transform(rows, Delivery::state)) : EventStatus.UNMATCHED;
    }
}
