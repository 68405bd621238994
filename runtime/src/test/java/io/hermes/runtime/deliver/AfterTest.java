package io.hermes.runtime.deliver;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.EngineTest;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A route's {@code after}, and an action's {@code notBefore}. */
class AfterTest extends EngineTest {
    private String route(String name, String more) {
        return Yaml.http(name, target, "")
                + Yaml.route(
                        name,
                        "match: {collectors: [in], expression: \"payload.?skip.orValue('') != '%s'\"}, %s actions: [{name: send, executorRef: {name: %s}}]"
                                .formatted(name, more, name));
    }

    private String why(String id, String route) {
        return hermes.api("/events/" + id)
                .path("deliveries")
                .valueStream()
                .filter(owed -> owed.path("route").asText().equals(route))
                .findFirst()
                .orElseThrow()
                .path("why")
                .asText();
    }

    private static DeliveryFilter of(String route) {
        return new DeliveryFilter(route, null, null, false, any -> true);
    }

    @Test
    void aRouteWaitsThroughTheOthersDeathCancellationAndReplay() {
        // With one queue for both, the replayed route must not end up behind the one that waits for it.
        String ordered = "ordering: {key: '${event_id}', group: both, onDead: Continue},";
        start(route("finance", ordered)
                + route("stock", "after: [finance], " + ordered)
                + route("mail", "after: [stock],"));
        failOn("finance", 400);
        send("alone", "'skip': 'finance'");
        send("a");
        awaitRest();
        assertThat(calls()).containsExactlyInAnyOrder("stock:alone", "mail:alone", "finance:a");
        assertThat(why("a", "stock"))
                .isEqualTo("Action send of route stock waits until route finance has succeeded for this event.");

        hermes.hermes().manualChanges().cancel(refs("dead"), of("finance"), "a test");
        assertThat(hermes.count("cancelled")).isEqualTo(1);
        assertThat(why("a", "mail")).endsWith("was cancelled, because a route that it comes after was.");
        assertThat(hermes.api("/events/a").path("why").asText())
                .isEqualTo("Action send of route finance was cancelled.");
        replay("cancelled", DeliveryFilter.UNFINISHED);
        hermes.awaitCount("dead", 1);
        target.answer(200);
        target.forget();
        replay("dead", DeliveryFilter.UNFINISHED);
        hermes.awaitCount("succeeded", 2);
        assertThat(calls()).containsExactly("finance:a", "stock:a", "mail:a");

        target.forget();
        hermes.hermes().manualChanges().replay(refs("succeeded").subList(0, 1), DeliveryFilter.ALL);
        awaitRest();
        assertThat(calls()).containsExactly("finance:a", "stock:a", "mail:a");
    }

    @Test
    void aRenamedRouteIsStillWaitedForAndAnEditLetsGo() {
        start(route("finance", "suspend: true,") + route("stock", "after: [finance],"));
        send("rerouted");
        send("edited");
        String renamed = route("ledger", "");
        apply(renamed + route("stock", "after: [ledger],"));
        hermes.hermes().manualChanges().reroute(refs("pending").subList(1, 2), false);
        hermes.awaitCount("succeeded", 1);
        assertThat(calls()).containsExactly("ledger:rerouted", "stock:rerouted");
        assertThat(why("edited", "stock")).contains("route finance", "no longer exists");

        apply(renamed + route("stock", ""));
        eventually().until(() -> calls().contains("stock:edited"));
    }

    @Test
    void anEventJoinsAGroupOnlyAfterTheEarlierRouteAndALaterRouteWaitsForTheGroup() {
        start(route("finance", "")
                + route("stock", "after: [finance], gather: {maxSize: 2, atMost: 1h},")
                + route("mail", "after: [stock],"));
        target.answer(request -> Target.Answer.of(request.eventId().equals("b") ? 400 : 200));
        send("a");
        send("b");
        hermes.awaitCount("dead", 1);
        assertThat(why("b", "stock")).contains("until route finance has succeeded");
        hermes.hermes().manualChanges().cancel(refs("dead"), of("finance"), "a test");
        hermes.awaitCount("cancelled", 1);
        assertThat(calls()).containsExactlyInAnyOrder("finance:a", "finance:b");

        target.answer(200);
        target.forget();
        replay("cancelled", DeliveryFilter.UNFINISHED);
        hermes.awaitCount("succeeded", 2);
        assertThat(calls())
                .startsWith("finance:b", "stock:b")
                .containsExactlyInAnyOrder("finance:b", "stock:b", "mail:a", "mail:b");
    }

    @Test
    void anActionStartsAtTheTimeThatItsTemplateGives() {
        String yaml = out("") + Yaml.route("remind", """
                match: {collectors: [in]}, actions: [{name: send, executorRef: {name: out}, notBefore: '${payload.at}', expireAfter: 2d}]""");
        start(yaml);
        send("nine", "'at': '2027-01-01T09:00:00+01:00'");
        send("past", "'at': '2020-01-01T00:00:00Z'");
        send("empty", "'at': null");
        send("too-late", "'at': '2030-01-01T00:00:00Z'");
        send("no-time", "'at': 'tomorrow'");
        assertThat(why("nine", "remind")).endsWith("is delayed until 2027-01-01T08:00:00Z.");
        advance(Duration.ofHours(8).minusMillis(1));
        assertThat(calls()).containsExactlyInAnyOrder("out:past", "out:empty");
        assertThat(hermes.api("/events/no-time").at("/attempts/0/message").asText())
                .contains("notBefore gives \"tomorrow\", which is not a time");

        hermes.apply(Yaml.OPEN_COLLECTOR.replace("webhook:", "redact: ['$.payload.at'], webhook:") + yaml);
        assertThat(hermes.api("/events/nine").toString()).doesNotContain("T08:00", "T09:00");
        hermes.hermes().manualChanges().cancel(refs("pending"), DeliveryFilter.UNFINISHED, "a test");
        replay("cancelled", DeliveryFilter.UNFINISHED);
        awaitRest();
        assertThat(calls()).as("a replay keeps to the time").hasSize(2);
        advance(Duration.ofMillis(1));
        assertThat(calls()).hasSize(3).endsWith("out:nine");
        advance(Duration.ofDays(2));
        assertThat(hermes.api("/events/too-late").path("reason").asText()).isEqualTo("Expired");
    }
}
