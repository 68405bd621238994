package io.hermes.runtime.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.hermes.crds.runtime.Admin.Role;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.jobs.Job;
import io.hermes.runtime.jobs.Jobs;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Searching, summing up and reading events. */
final class EventsApi {
    private enum Order {
        NEWEST,
        OLDEST
    }

    /** An event in the list, with a line of its redacted body. */
    record Row(
            @JsonUnwrapped EventSummary summary, @Nullable String preview) {}

    /** A page. One that is not full although more may follow says how far the search has come. */
    record Found(List<Row> items, @Nullable UUID next, History.@Nullable Progress progress) {}

    private final History history;
    private final EventCounts groups;
    private final EventViews views;
    private final Jobs jobs;

    EventsApi(History history, EventViews views, Jobs jobs) {
        this.jobs = jobs;
        this.history = history;
        groups = new EventCounts(history);
        this.views = views;
    }

    void addTo(Operations api) {
        api.get("/events", this::search)
                .get("/events/{ref}", request -> views.trace(views.resolve(request.variable("ref"))))
                .get("/events/{ref}/body", this::body)
                .post("/events/{ref}/reveal", Role.Operator, this::reveal)
                .get("/groups", this::groups);
    }

    private Found search(Request request) {
        Filter filter = request.filterWithout("cursor", "limit", "order");
        Order order = Names.parse("order", request.parameter("order").orElse("newest"), Order.class);
        RefRange all = order == Order.OLDEST ? RefRange.of(filter).oldestFirst() : RefRange.of(filter);
        int limit = request.limit(50);
        Page<ListedEvent> page =
                history.search(filter, request.cursor().map(all::beyond).orElse(all), limit);
        Map<UUID, String> previews = history.previews(page.items(), filter);
        UUID next = page.next();
        return new Found(
                views.summaries(page.items(), filter).stream()
                        .map(each -> new Row(each, previews.get(each.ref())))
                        .toList(),
                next,
                next == null || page.items().size() == limit ? null : history.progress(all, next));
    }

    /** It is on record before anything is shown. */
    private Trace reveal(Request request) {
        ListedEvent listed = views.resolve(request.variable("ref"));
        views.requireOwn(listed, "reveal");
        JobsApi.audit(
                "requested",
                jobs.record(
                        Job.Kind.REVEAL,
                        Filter.ANY.with(Filter.Field.REF, listed.ref().toString()),
                        request.user().name()),
                request);
        return views.revealed(listed);
    }

    private Answer body(Request request) {
        return Answer.download(
                views.shownBody(views.resolve(request.variable("ref"))).bytes());
    }

    private Page<EventCounts.Group> groups(Request request) {
        EventCounts.By by = Names.parse("grouping", request.parameter("by").orElse("status"), EventCounts.By.class);
        return groups.sum(by, request.filterWithout("cursor", "by"), request.cursor());
    }
}
