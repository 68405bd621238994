package io.hermes.runtime.admin;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.engine.RequestOutcome;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.jobs.Job;
import io.hermes.runtime.jobs.Jobs;
import io.hermes.runtime.jobs.SelectedEvent;
import io.hermes.runtime.jobs.Selection;
import io.hermes.runtime.jobs.Selections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replays, cancellations and erasures, and the record of them. */
final class JobsApi {
    private static final Logger AUDIT = LoggerFactory.getLogger("io.hermes.audit");

    /**
     * @param keep whether a dry run keeps the events that it counts, as a selection
     * @param selection stands in place of the filter, to confirm what a dry run has kept
     */
    record Order(
            @Nullable Map<String, String> filter,
            @Nullable Integer rate,
            boolean reroute,
            boolean dryRun,
            boolean keep,
            @Nullable String cursor,
            @Nullable String selection) {}

    /** The filter is the one that the job would use, with its defaults filled in. */
    record DryRun(
            Map<String, String> filter,
            long count,
            @Nullable UUID next,
            @Nullable UUID selection,
            Map<String, Long> statuses) {}

    /** An event that a job has reached. Its id, type and present status are null once retention has removed it. */
    record JobEvent(
            UUID ref,
            String outcome,
            String text,
            @Nullable String id,
            @Nullable String type,
            @Nullable String status) {}

    private final Jobs jobs;
    private final Selections selections;
    private final History history;
    private final EventViews views;
    private final Runnable wakeRunner;
    private final Consumer<UUID> putBack;

    JobsApi(ScopedRuntime runtime, EventViews views) {
        this.views = views;
        jobs = runtime.jobs();
        selections = runtime.selections();
        history = runtime.history();
        wakeRunner = runtime::wakeJobs;
        putBack = runtime::putBack;
    }

    void addTo(Operations api) {
        api.post("/replays", Role.Operator, request -> submit(Job.Kind.REPLAY, request))
                .post("/cancellations", Role.Operator, request -> submit(Job.Kind.CANCEL, request))
                .post("/erasures", Role.Operator, request -> submit(Job.Kind.ERASE, request))
                .get("/jobs", request -> jobs.newest(request.cursor(), request.limit(50)))
                .get("/jobs/{id}", this::job)
                .get("/jobs/{id}/events", this::events)
                .post("/jobs/{id}/abort", Role.Operator, this::abort);
    }

    private Object submit(Job.Kind asked, Request request) {
        Order order = request.json(Order.class);
        if (order.reroute() && asked != Job.Kind.REPLAY) {
            throw new Problem(400, "reroute applies only to replays");
        }
        Job.Kind kind = order.reroute() ? Job.Kind.REROUTE : asked;
        int rate = order.rate() == null ? kind.defaultRate() : order.rate();
        if (rate < 1 || rate > Job.MAX_RATE) {
            throw new Problem(400, "rate is " + rate + "; use 1 to " + Job.MAX_RATE + " events a second");
        } else if (order.selection() != null && (order.filter() != null || order.dryRun())) {
            throw new Problem(400, "a selection has been counted already; send it without filter and dryRun");
        } else if (!order.dryRun() && (order.cursor() != null || order.keep())) {
            throw new Problem(400, (order.keep() ? "keep" : "cursor") + " applies only to a dry run");
        }
        String user = request.user().name();
        if (order.selection() != null) {
            return started(confirm(selection("selection", order.selection(), kind), rate, user), request);
        }
        Filter filter = kind.select(request.exactFilter(order.filter()));
        if (kind == Job.Kind.ERASE) {
            // The job would pass it over without a word.
            filter.find(Filter.Field.REF)
                    .map(UUID::fromString)
                    .flatMap(history::find)
                    .ifPresent(event -> views.requireOwn(event, "erase"));
        }
        return order.dryRun() ? count(kind, filter, order) : started(jobs.submit(kind, filter, rate, user), request);
    }

    private DryRun count(Job.Kind kind, Filter filter, Order order) {
        String cursor = order.cursor();
        if (!order.keep()) {
            EventCounts.Count part =
                    kind.count(history, filter, Optional.ofNullable(cursor).map(text -> Names.uuid("cursor", text)));
            return new DryRun(filter.named(), part.count(), part.next(), null, Map.of());
        }
        Selection selection = cursor == null ? selections.begin(kind, filter) : selection("cursor", cursor, kind);
        Selections.Part part = selections
                .extend(selection)
                .orElseThrow(() -> new Problem(409, "this part has been counted already; begin the dry run again"));
        return new DryRun(
                selection.filter(), part.count(), part.last() ? null : selection.id(), selection.id(), part.statuses());
    }

    private Selection selection(String field, String id, Job.Kind kind) {
        Selection selection = selections.find(Names.uuid(field, id)).orElseThrow(JobsApi::expired);
        if (selection.kind() != kind) {
            throw new Problem(
                    400,
                    "this selection was counted to %s its events, not to %s them"
                            .formatted(selection.kind().spelling(), kind.spelling()));
        }
        return selection;
    }

    private Job confirm(Selection selection, int rate, String user) {
        if (!selection.complete()) {
            throw new Problem(409, "this selection has not been counted to its end; follow next until it is null");
        }
        return jobs.confirm(selection, rate, user).orElseThrow(JobsApi::expired);
    }

    private static Problem expired() {
        return new Problem(410, "there is no such selection; one lasts for an hour, so count the events again");
    }

    private Answer started(Job job, Request request) {
        audit("requested", job, request);
        wakeRunner.run();
        return Answer.json(202, job).with("Location", Api.PREFIX + "/jobs/" + job.id());
    }

    private Job job(Request request) {
        return jobs.find(id(request)).orElseThrow(JobsApi::unknown);
    }

    private Page<JobEvent> events(Request request) {
        Optional<RequestOutcome> asked =
                request.parameter("outcome").map(name -> Names.parse("outcome", name, RequestOutcome.class));
        Page<SelectedEvent> page = jobs.events(
                job(request), outcome -> asked.orElse(outcome) == outcome, request.cursor(), request.limit(50));
        return new Page<>(page.items().stream().map(this::listed).toList(), page.next());
    }

    private JobEvent listed(SelectedEvent selected) {
        RequestOutcome outcome = requireNonNull(selected.outcome());
        Optional<ListedEvent> event = history.find(selected.ref());
        return new JobEvent(
                selected.ref(),
                Names.of(outcome),
                outcome.text(),
                event.map(ListedEvent::id).orElse(null),
                event.map(found -> found.flow().type()).orElse(null),
                event.map(found -> Names.of(found.status())).orElse(null));
    }

    private Job abort(Request request) {
        Job job = jobs.abort(id(request), request.user().name()).orElseThrow(JobsApi::unknown);
        audit("aborted", job, request);
        putBack.accept(job.id());
        wakeRunner.run();
        return job;
    }

    /** The log keeps a copy of the record that is out of reach of whoever can write to the database. */
    static Job audit(String what, Job job, Request request) {
        AUDIT.atInfo()
                .addKeyValue("job", job.id())
                .addKeyValue("user", request.user().name())
                .addKeyValue(
                        "namespace", Objects.requireNonNullElse(request.access().namespace(), "*"))
                .addKeyValue("filter", job.filter())
                .log("{} {}", job.kind().spelling(), what);
        return job;
    }

    private static UUID id(Request request) {
        return Names.asUuid(request.variable("id")).orElseThrow(JobsApi::unknown);
    }

    private static Problem unknown() {
        return new Problem(404, "there is no job with this id");
    }
}
