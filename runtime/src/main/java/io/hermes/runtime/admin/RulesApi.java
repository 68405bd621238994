package io.hermes.runtime.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.hermes.crds.runtime.Admin.Role;
import io.hermes.rules.diff.Comparison;
import io.hermes.rules.diff.Difference;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.event.Event;
import io.hermes.rules.explain.Explainer;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.explain.Redaction;
import io.hermes.rules.match.Reading;
import io.hermes.runtime.config.Configuration;
import io.hermes.runtime.history.Filter;
import io.hermes.runtime.history.History;
import io.hermes.runtime.history.ListedEvent;
import io.hermes.runtime.history.Names;
import io.hermes.runtime.history.Page;
import io.hermes.runtime.history.RefRange;
import io.hermes.runtime.store.StoredEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs rules over stored events: those in force to explain one, and proposed ones to compare. */
final class RulesApi {
    private static final int ROUTES_SHOWN = 50;
    private static final long BYTES_AT_ONCE = 4 << 20;
    private static final long BYTES_A_PAGE = 64 << 20;

    record Question(@Nullable String event, @Nullable Integer limit) {}

    /** What the rules in force would do with a stored event, and where that is not what happened. */
    record Today(@JsonUnwrapped Explanation explanation, List<RuleDifference> differences) {}

    record Proposal(
            @Nullable String manifests,
            boolean prune,
            @Nullable Map<String, String> filter,
            @Nullable Integer limit,
            @Nullable String cursor) {}

    record Compared(Difference difference, @Nullable UUID next) {}

    private final ScopedRuntime runtime;
    private final History history;
    private final EventViews views;
    private final LargeEventGate largeEvents;

    RulesApi(ScopedRuntime runtime, EventViews views, LargeEventGate largeEvents) {
        this.largeEvents = largeEvents;
        this.runtime = runtime;
        history = runtime.history();
        this.views = views;
    }

    void addTo(Operations api) {
        api.post("/explain", Role.Viewer, this::explain)
                .get("/events/{ref}/today", this::today)
                .post("/diff", Role.Viewer, this::diff);
    }

    private Explanation explain(Request request) {
        Question question = request.json(Question.class);
        if (question.event() == null) {
            throw new Problem(400, "event is missing; send {\"event\": \"REF or ID\"}");
        }
        return explain(views.resolve(question.event()))
                .limitedTo(Objects.requireNonNullElse(question.limit(), ROUTES_SHOWN));
    }

    private Today today(Request request) {
        ListedEvent listed = views.resolve(request.variable("ref"));
        Explanation explanation = explain(listed);
        return new Today(
                explanation
                        .withRoutes(explanation.routes().stream()
                                .skip(offset(request))
                                .toList())
                        .limitedTo(request.limit(ROUTES_SHOWN)),
                RuleDifference.between(listed.flow().firedRoutes(), views.actions(listed), explanation));
    }

    private static int offset(Request request) {
        String text = request.parameter("offset").orElse("0");
        if (!text.matches("[0-9]{1,9}")) {
            throw new Problem(400, "offset is \"" + text + "\"; use the number of routes to pass over");
        }
        return Integer.parseInt(text);
    }

    private Explanation explain(ListedEvent listed) {
        if (listed.erased()) {
            throw new Problem(410, "the event was erased, so there is nothing left to match");
        }
        Event event = views.whole(listed);
        Redaction redaction = views.redactions().of(listed);
        String problem = listed.status() == EventStatus.UNDECODABLE
                ? String.join("; ", EventViews.problems(listed, redaction))
                : null;
        Configuration inForce = runtime.configuration();
        return WrittenCredentials.hiddenIn(
                Explainer.explain(inForce.rules(), new Reading(event, problem), redaction, Map.of()), inForce);
    }

    private Compared diff(Request request) {
        Proposal proposal = request.json(Proposal.class);
        Comparison comparison = comparison(proposal);
        Filter filter = request.exactFilter(Objects.requireNonNullElse(proposal.filter(), Map.of()));
        RefRange range = proposal.cursor() == null
                ? RefRange.of(filter)
                : RefRange.of(filter).beyond(Names.uuid("cursor", proposal.cursor()));
        int limit = Math.max(
                1, Math.min(Objects.requireNonNullElse(proposal.limit(), Request.MAX_LIMIT), Request.MAX_LIMIT));
        Page<ListedEvent> page = history.search(filter, range, limit);

        // Bodies can be large, so they are read a few megabytes at a time.
        Difference difference = Difference.NONE;
        List<ListedEvent> batch = new ArrayList<>();
        Set<UUID> envelopes = new HashSet<>();
        long bytes = 0;
        long batchEnd = BYTES_AT_ONCE;
        for (ListedEvent event : page.items()) {
            if (event.status() == EventStatus.UNDECODABLE || event.erased()) {
                continue;
            }
            batch.add(event);
            largeEvents.admit(event);
            boolean newEnvelope = event.envelope() != null && envelopes.add(event.envelope());
            bytes += event.size() + (newEnvelope ? event.envelopeSize() : 0);
            if (bytes >= batchEnd) {
                difference = difference.plus(
                        compare(comparison, batch, request.access().role()));
                if (bytes >= BYTES_A_PAGE) {
                    return new Compared(difference, event.ref());
                }
                batch.clear();
                envelopes.clear();
                batchEnd = bytes + BYTES_AT_ONCE;
            }
        }
        return new Compared(
                difference.plus(compare(comparison, batch, request.access().role())), page.next());
    }

    private Comparison comparison(Proposal proposal) {
        if (proposal.manifests() == null) {
            throw new Problem(400, "manifests is missing; send the proposed YAML as a string");
        }
        try {
            return runtime.compare(proposal.manifests(), proposal.prune());
        } catch (IllegalArgumentException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
    }

    /** A proposed condition can probe a hidden field one guess at a time, so it runs on the redacted event unless its author could reveal that. */
    private Difference compare(Comparison comparison, List<ListedEvent> events, Role role) {
        Map<UUID, StoredEvent> whole =
                Maps.uniqueIndex(history.read(Lists.transform(events, ListedEvent::ref)), StoredEvent::ref);
        // One at a time, because redacting gives each event its own copy of an envelope.
        return events.stream()
                .flatMap(listed -> Stream.ofNullable(whole.get(listed.ref()))
                        .map(StoredEvent::event)
                        .map(event -> comparison.compare(Map.of(
                                listed.ref().toString(),
                                role == Role.Operator && views.isOwn(listed)
                                        ? event
                                        : views.redactions().shown(listed, event)))))
                .reduce(comparison.compare(Map.of()), Difference::plus);
    }
}
