package io.hermes.runtime.admin;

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

/** Reading and sending the duplicates that came with another body. */
record RepeatsApi(EventViews views, RepeatSender sender, Jobs jobs) {
    void addTo(Api api) {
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
    private Trace send(Request request) {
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
        return views.trace(views.resolve(sent.toString()));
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
