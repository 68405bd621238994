package io.hermes.rules.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Preconditions;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Attempt;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.engine.Note;
import io.hermes.rules.engine.State;
import io.hermes.rules.testing.StoryRun.Arrival;
import io.hermes.rules.testing.StoryStore.Stored;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A case with a sequence of requests. It sends them at their times, and holds what follows against what is expected. */
final class Story {
    /** Retries are spread by their events' times, so only a story with a fixed start goes the same way each time. */
    static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private static final int MOST_LISTED = 20;

    private final TestCase test;
    private final Rules rules;
    private final JsonNode requests;
    private final List<String> failures = new ArrayList<>();

    Story(TestCase test, Rules rules) {
        this.test = test;
        this.rules = rules;
        requests = test.spec().get("requests");
    }

    /** Gives how the rules differ from what the story expects: nothing if it passes. */
    List<String> run(Instant start) {
        var answers = new StoryAnswers(test, rules);
        var run = new StoryRun(rules, answers, start);
        long last = send(run);
        JsonNode until = test.spec().path("until");
        long end = until.isMissingNode() ? Long.MAX_VALUE : StoryTime.parse(until);
        Preconditions.checkArgument(
                end >= last, "until is before the last request, which is at %s", StoryTime.text(last));
        run.runUntil(end);

        checkEnds(run.arrivals());
        checkCalls(run.calls().stream()
                .filter(call -> test.covers(rules, call.route()))
                .toList());
        if (failures.isEmpty()) {
            failures.addAll(answers.unused());
        }
        return failures;
    }

    /** Gives the time of the last request. */
    private long send(StoryRun run) {
        long at = 0;
        for (int i = 0; i < requests.size(); i++) {
            JsonNode request = requests.get(i);
            long first = request.has("at")
                    ? StoryTime.parse(request.get("at"))
                    : at + StoryTime.parse(request.path("after"));
            try {
                Preconditions.checkArgument(
                        first >= at, "it is earlier than the request before it, which is at %s", StoryTime.text(at));
                for (int n = 1; n <= request.path("repeat").asInt(1); n++) {
                    at = first + (n - 1) * StoryTime.parse(request.path("every"));
                    run.send(i, test.sample(rules, test.field() + ".requests[" + i + "]", request, n), at);
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("requests[" + i + "]: " + e.getMessage(), e);
            }
        }
        return at;
    }

    private void checkEnds(List<Arrival> arrivals) {
        ListMultimap<Integer, Arrival> byRequest = Multimaps.index(arrivals, Arrival::request);
        for (int i = 0; i < requests.size(); i++) {
            String label = "requests[" + i + "]";
            String expected = requests.get(i).path("ends").asText();
            if (!expected.isEmpty() && !byRequest.containsKey(i)) {
                failures.add(label + ": expected it to end " + expected + ", but it gives no event");
            }
            byRequest.get(i).stream()
                    .filter(arrival -> !isAsExpected(arrival, expected))
                    .findFirst()
                    .ifPresent(arrival -> failures.add(
                            label + (arrival.emitted() ? " emits an event that" : "") + " ends " + end(arrival)
                                    + (expected.isEmpty() || arrival.emitted() ? "" : ", and not " + expected)
                                    + cause(arrival)));
        }
    }

    /** A dead letter is never what a silent story means. One among emitted events is expected as a call that failed. */
    private boolean isAsExpected(Arrival arrival, String expected) {
        String end = end(arrival);
        if (!expected.isEmpty() && !arrival.emitted()) {
            return end.equals(expected);
        }
        return !Set.of("dead", "undecodable").contains(end) || (arrival.emitted() && expectsAFailedCall());
    }

    private boolean expectsAFailedCall() {
        return test.spec()
                .at("/expect/calls")
                .valueStream()
                .anyMatch(call -> call.path("outcome").asText().equals("failed"));
    }

    private String end(Arrival arrival) {
        Stored stored = arrival.stored();
        if (stored == null) {
            return arrival.reading().problem() == null ? "duplicate" : "undecodable";
        }
        EventStatus status = stored.routes().isEmpty()
                ? EventStatus.UNMATCHED
                : EventStatus.of(Lists.transform(covered(stored), Delivery::state));
        return status.name().toLowerCase(Locale.ROOT);
    }

    private List<Delivery> covered(Stored stored) {
        return stored.rows().stream()
                .filter(row -> test.covers(rules, row.task().route()))
                .toList();
    }

    private String cause(Arrival arrival) {
        Stored stored = arrival.stored();
        if (stored == null) {
            return arrival.reading().problem() == null
                    ? ""
                    : ": " + arrival.reading().problem();
        }
        return covered(stored).stream()
                .min(Comparator.comparing(row -> row.state().status()))
                .map(row -> ": " + row.task().route() + "/" + row.task().action() + " is "
                        + row.state().stored() + why(stored, row))
                .orElse("");
    }

    private static String why(Stored stored, Delivery row) {
        String message = Lists.reverse(stored.history()).stream()
                .filter(note -> row.state() == State.DEAD && note.task().equals(row.task()))
                .map(Note::attempt)
                .map(Attempt::message)
                .findFirst()
                .orElse("");
        String why = message.isEmpty() ? row.reason() : message;
        return why.isEmpty() ? "" : " (" + why + ")";
    }

    private void checkCalls(List<StoryCall> made) {
        JsonNode expected = test.spec().at("/expect/calls");
        for (int i = 0; i < Math.max(expected.size(), made.size()); i++) {
            String wanted =
                    i < expected.size() ? name(expected.get(i), i < made.size() ? made.get(i) : null) : "no more calls";
            String found = i < made.size() ? made.get(i).toString() : "no more calls";
            if (!wanted.equals(found)) {
                // Every later call would differ too.
                failures.add("calls[" + i + "]: expected " + wanted + " but got " + found);
                listCalls(made);
                return;
            }
            checkCall(i, expected.get(i), made.get(i));
        }
    }

    /** A call without a time may be at any. */
    private String name(JsonNode expected, @Nullable StoryCall made) {
        String name = test.stored(rules, expected.get("route").asText()) + "/"
                + expected.get("action").asText();
        if (expected.has("at")) {
            return name + " at " + StoryTime.text(StoryTime.parse(expected.get("at")));
        }
        return made != null && made.toString().startsWith(name + " ") ? made.toString() : name;
    }

    private void checkCall(int index, JsonNode expected, StoryCall made) {
        String label = "calls[" + index + "], " + made + ",";
        var values = new RequestExpectations(test, failures);
        values.check(label, test.field() + ".expect.calls[" + index + "]", expected, made.request());
        if (expected.has("executor")) {
            values.same(
                    label + " executor",
                    test.stored(rules, expected.get("executor").asText()),
                    made.request().executor());
        }
        if (expected.has("outcome")) {
            values.same(
                    label + " outcome",
                    expected.get("outcome").asText(),
                    made.outcome().name());
        }
        if (expected.has("endsAt")) {
            values.same(
                    label + " endsAt",
                    StoryTime.text(StoryTime.parse(expected.get("endsAt"))),
                    made.endedAt() < 0 ? null : StoryTime.text(made.endedAt()));
        }
    }

    private void listCalls(List<StoryCall> made) {
        if (!made.isEmpty()) {
            failures.add("the calls were: "
                    + made.stream().limit(MOST_LISTED).map(StoryCall::toString).collect(Collectors.joining(", "))
                    + (made.size() > MOST_LISTED ? ", and " + (made.size() - MOST_LISTED) + " more" : ""));
        }
    }
}
