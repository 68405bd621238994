package io.hermes.rules.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.explain.Explanation;
import io.hermes.rules.explain.Explanation.RouteReport;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.Spelling;
import io.hermes.rules.webhook.Reply;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds what happened against what a case expects, and words each difference with its cause. */
final class Expectations {
    private final TestCase test;
    private final Rules rules;
    private final List<String> failures = new ArrayList<>();
    private final RequestExpectations values;

    Expectations(TestCase test, Rules rules) {
        this.test = test;
        this.rules = rules;
        values = new RequestExpectations(test, failures);
    }

    List<String> check(List<Explanation> events) {
        JsonNode expect = test.spec().path("expect");
        String field = test.field() + ".expect";
        boolean several = expect.has("events");
        if (expect.has("answer") && expect.size() == 1 && events.isEmpty()) {
            return failures;
        }
        int expected = several ? expect.get("events").size() : 1;
        if (events.size() != expected) {
            String problem = events.isEmpty() || events.get(0).problem() == null
                    ? ""
                    : ", which is undecodable: " + events.get(0).problem();
            return List.of("expected " + expected + (expected == 1 ? " event" : " events") + " but got " + events.size()
                    + problem + (several ? "" : "; list them under expect.events"));
        }
        for (int i = 0; i < expected; i++) {
            int known = failures.size();
            String index = "events[" + i + "]";
            event(
                    several ? field + "." + index : field,
                    several ? expect.get("events").get(i) : expect,
                    events.get(i));
            failures.subList(known, failures.size()).replaceAll(failure -> several ? index + ": " + failure : failure);
        }
        return failures;
    }

    /** Call it before {@link #check}, which returns its failures too. */
    void answer(Optional<Reply> actual) {
        JsonNode expect = test.spec().at("/expect/answer");
        if (actual.isEmpty()) {
            failures.add("the sender gets a receipt, since neither respond nor a handshake answers this request");
            return;
        }
        Reply reply = actual.get();
        if (expect.has("status")) {
            values.same("answer.status", expect.get("status").asText(), Integer.toString(reply.status()));
        }
        if (expect.has("text")) {
            values.same("answer.text", expect.get("text").asText(), reply.body());
        }
        Object json = expect.has("json") ? test.value(test.field() + ".expect.answer.json", expect.get("json")) : null;
        if (json != null
                && !json.equals(Body.of(reply.body().getBytes(UTF_8), Body.JSON).payload())) {
            values.same("answer.json", Json.text(json), reply.body());
        }
    }

    private void event(String field, JsonNode expect, Explanation actual) {
        if (expect.path("undecodable").asBoolean() != (actual.problem() != null)) {
            failures.add(
                    actual.problem() == null
                            ? "the event is not undecodable"
                            : "the event is undecodable: " + actual.problem());
            return;
        }
        JsonNode subject = Specs.tree(actual.event());
        expect.path("event")
                .forEachEntry((name, value) -> values.same(
                        "event." + name, value.asText(), subject.path(name).asText()));
        if (expect.has("routes")) {
            Set<String> expected = expect.get("routes")
                    .valueStream()
                    .map(name -> test.stored(rules, name.asText()))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            expected.forEach(name -> firing(name, actual));
            actual.fired().stream()
                    .filter(name -> !expected.contains(name) && test.covers(rules, name))
                    .forEach(name -> failures.add("the route " + name + " fires, and is not expected"));
        }
        Set<String> checked = new HashSet<>();
        for (int i = 0; i < expect.path("actions").size(); i++) {
            JsonNode action = expect.get("actions").get(i);
            String at = field + ".actions[" + i + "]";
            String name = test.stored(rules, action.get("route").asText());
            checked.add(name + "/" + action.get("action").asText());
            firing(name, actual).ifPresent(route -> action(at, action, route));
        }
        // A dead letter is never what a silent case means.
        for (RouteReport route : actual.routes()) {
            route.actions().stream()
                    .filter(action -> action.result() == Preview.Result.fails
                            && test.covers(rules, route.name())
                            && !checked.contains(route.name() + "/" + action.name()))
                    .forEach(action -> failures.add(route.name() + "/" + action.name() + " fails: " + action.reason()));
        }
    }

    private Optional<RouteReport> firing(String name, Explanation actual) {
        Optional<RouteReport> route = actual.routes().stream()
                .filter(report -> report.name().equals(name))
                .findFirst();
        if (route.isPresent() && route.get().result() == Explanation.Result.fires) {
            return route;
        }
        String failure = route.map(report -> "the route " + name + " does not fire: " + report.reason())
                .orElseGet(() -> "there is no route " + name + "; "
                        + Spelling.suggest(name, Lists.transform(rules.router().routes(), Route::name)));
        if (!failures.contains(failure)) {
            failures.add(failure);
        }
        return Optional.empty();
    }

    private void action(String field, JsonNode expect, RouteReport route) {
        String name = expect.get("action").asText();
        String label = route.name() + "/" + name;
        Preview actual =
                Iterables.find(route.actions(), preview -> preview.name().equals(name), null);
        String result = expect.path("result").asText("sends");
        if (actual == null) {
            failures.add("there is no action " + label + "; "
                    + Spelling.suggest(name, Lists.transform(route.actions(), Preview::name)));
        } else if (actual.result() == Preview.Result.depends) {
            failures.add(label + ": " + actual.reason() + "; give it under outputs or responses");
        } else if (!actual.result().name().equals(result)) {
            failures.add(label + ": expected the result " + result + " but got " + actual.result()
                    + (actual.reason().isEmpty() ? "" : ": " + actual.reason()));
        } else {
            values.check(label, field, expect, actual);
        }
    }
}
