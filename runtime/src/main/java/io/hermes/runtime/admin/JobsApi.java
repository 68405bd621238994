package io.hermes.runtime.admin;

import io.hermes.crds.runtime.Admin.Role;
import io.hermes.runtime.history.EventCounts;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.jobs.Job;
import io.hermes.runtime.jobs.Jobs;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replays, cancellations and erasures, and the record of them. */
final class JobsApi {
    private static final Logger AUDIT = LoggerFactory.getLogger("io.hermes.audit");

    record Order(
            @Nullable Map<String, String> filter,
            @Nullable Integer rate,
            boolean reroute,
            boolean dryRun,
            @Nullable String cursor) {}

    /** The filter is the one that the job would use, with its defaults filled in. */
    record DryRun(
            Map<String, String> filter,
            long count,
            @Nullable UUID next) {}

    private final Jobs jobs;
    private final EventCounts groups;
    private final Runnable wakeRunner;

    JobsApi(Jobs jobs, EventCounts groups, Runnable wakeRunner) {
        this.jobs = jobs;
        this.groups = groups;
        this.wakeRunner = wakeRunner;
    }

    void addTo(Api api) {
        api.post("/replays", Role.Operator, request -> submit(Job.Kind.REPLAY, request))
                .post("/cancellations", Role.Operator, request -> submit(Job.Kind.CANCEL, request))
                .post("/erasures", Role.Operator, request -> submit(Job.Kind.ERASE, request))
                .get("/jobs", request -> jobs.newest(request.cursor(), request.limit(50)))
                .get("/jobs/{id}", request -> jobs.find(id(request)).orElseThrow(JobsApi::unknown))
                .post("/jobs/{id}/abort", Role.Operator, this::abort);
    }

    private Object submit(Job.Kind asked, Request request) {
        Order order = request.json(Order.class);
        if (order.reroute() && asked != Job.Kind.REPLAY) {
            throw new Problem(400, "reroute applies only to replays");
        }
        Job.Kind kind = order.reroute() ? Job.Kind.REROUTE : asked;
        Filter filter = kind.select(request.exactFilter(order.filter()));
        int rate = order.rate() == null ? kind.defaultRate() : order.rate();
        if (rate < 1 || rate > Job.MAX_RATE) {
            throw new Problem(400, "rate is " + rate + "; use 1 to " + Job.MAX_RATE + " events a second");
        }
        if (order.dryRun()) {
            EventCounts.Count part = kind.count(
                    groups, filter, Optional.ofNullable(order.cursor()).map(text -> Names.uuid("cursor", text)));
            return new DryRun(filter.named(), part.count(), part.next());
        } else if (order.cursor() != null) {
            throw new Problem(400, "cursor applies only to a dry run");
        }
        Job job = audit(
                "requested", jobs.submit(kind, filter, rate, request.user().name()), request);
        wakeRunner.run();
        return Answer.json(202, job).with("Location", Api.PREFIX + "/jobs/" + job.id());
    }

    private Job abort(Request request) {
        return audit("aborted", jobs.abort(id(request), request.user().name()).orElseThrow(JobsApi::unknown), request);
    }

    /** The log keeps a copy of the record that is out of reach of whoever can write to the database. */
    static Job audit(String what, Job job, Request request) {
        AUDIT.atInfo()
                .addKeyValue("job", job.id())
                .addKeyValue("user", request.user().name())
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
