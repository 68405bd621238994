package io.hermes.runtime.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Redaction;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.intake.RepeatSender;
import io.hermes.runtime.jobs.Job;
import io.hermes.runtime.jobs.Jobs;
import io.hermes.runtime.store.RepeatRows.Repeat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reading and sending the duplicates that came with another body. */
record RepeatsApi(EventViews views, RepeatSender sender, Jobs jobs) {
    private static final String REDUCED =
            "Its envelope is reduced: the other elements of its message and the contents of its other lists were not kept, nor was anything of an envelope that exceeded 8 KiB without them.";

    /** The new event, and how it differs from what its sender sent. */
    record Sent(@JsonUnwrapped Trace trace, @Nullable String warning) {}

    void addTo(Operations api) {
        api.get("/events/{ref}/repeats/{repeat}/body", this::body)
                .post("/events/{ref}/repeats/{repeat}/send", Role.Operator, this::send);
    }

    private Answer body(Request request) {
        ListedEvent first = views.resolve(request.variable("ref"));
        Event repeat = find(first, request).event();
        return Answer.download(new Redaction(views.redactions().paths(first, repeat))
                .apply(repeat)
                .body()
                .bytes());
    }

    /** It is on record before anything is sent. */
    private Sent send(Request request) {
        ListedEvent first = views.resolve(request.variable("ref"));
        Repeat repeat = find(first, request);
        if (repeat.sentAs() != null) {
            throw new Problem(
                    409, "this repeat was sent as the event " + repeat.sentAs() + "; replay that to send it again");
        }
        JobsApi.audit(
                "requested",
                jobs.record(
                        Job.Kind.REPEAT,
                        Filter.ANY.with(Filter.Field.REF, first.ref().toString()),
                        request.user().name()),
                request);
        UUID sent = sender.send(repeat, views.redactions().paths(first, repeat.event()))
                .orElseThrow(() -> new Problem(409, "this repeat has just been sent or erased by someone else"));
        return new Sent(
                views.trace(views.resolve(sent.toString())), repeat.event().envelope() == null ? null : REDUCED);
    }

    private Repeat find(ListedEvent first, Request request) {
        if (first.erased()) {
            throw new Problem(410, "this event was erased, and its repeats with it");
        }
        return views.repeats(first, views.whole(first)).stream()
                .filter(repeat -> repeat.ref().toString().equals(request.variable("repeat")))
                .findFirst()
                .orElseThrow(() -> new Problem(404, "this event has no repeat with this ref; its trace lists them"));
    }
}
