package io.hermes.rules.engine;

import static io.hermes.rules.engine.CallResult.Kind.ERROR;
import static io.hermes.rules.engine.CallResult.Kind.REFUSED;
import static io.hermes.rules.engine.CallResult.Kind.SUCCEEDED;
import static io.hermes.rules.engine.OneEvent.action;
import static io.hermes.rules.engine.OneEvent.route;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RerouteTest {
    private static final String A = action("a");
    private static final String B = action("b");
    private static final Input REPLAY = new Input.Replay(DeliveryFilter.ALL);

    @Test
    void aChainRemembersASuccessWhoseActionComesBack() {
        var event = new OneEvent(route("r", A));
        event.call(SUCCEEDED);
        event.reroute(route("r", B));
        event.edit(route("r", B, A));
        event.call(SUCCEEDED);
        assertThat(event.deliveries).isEmpty();
    }

    @Test
    void aRenamedChainStillReadsTheStepsThatItSkipped() {
        String[] actions = {action("a", "when: payload.flag"), action("b", "body: {text: '${steps.a.status}'}")};
        var event = new OneEvent(route("old", actions));
        event.reroute(route("new", actions));
        assertThat(event.call(SUCCEEDED, "").body().asText()).isEqualTo("skipped");
    }

    @Test
    void aSuccessThatCameWhileItsRouteWasGoneIsRecordedUnderTheNewName() {
        var event = new OneEvent(route("old", A));
        event.edit("");
        event.askPending(
                new Input.CallEnded(null, CallResult.of(SUCCEEDED, "", new byte[0]), event.now), Circuit.CLOSED);
        event.reroute(route("new", A));
        event.askPending(Input.DUE, Circuit.CLOSED);

        assertThat(event.deliveries).isEmpty();
        assertThat(event.history)
                .anyMatch(note ->
                        note.task().route().equals("new") && note.attempt().outcome() == Attempt.Outcome.SUCCEEDED);
    }

    @Test
    void theNewNameGetsTheDeliveryRatherThanARouteThatMatchedAlready() {
        var event = new OneEvent(route("old", B) + route("another", action("a", "delay: 1h"), B));
        String key = Iterables.getLast(event.deliveries).idempotencyKey();
        event.reroute(route("renamed", B) + route("another", action("a", "delay: 1h"), B));
        assertThat(event.deliveries)
                .filteredOn(one -> one.task().route().equals("renamed"))
                .extracting(Delivery::idempotencyKey)
                .containsExactly(key);
    }

    @Test
    void aRepeatThatLosesItsFirstActionGoesOnUnderNewKeys() {
        var event = new OneEvent(route("r", A, B));
        event.call(SUCCEEDED);
        String first = event.call(SUCCEEDED);
        event.ask(REPLAY);
        event.reroute(route("r", B));
        assertThat(event.call(SUCCEEDED)).isNotEqualTo(first);
    }

    @Test
    void anActionThatWasDroppedAndIsOwedAgainKeepsItsKey() {
        var event = new OneEvent(route("r", A));
        String key = event.call(ERROR);
        event.reroute(route("r", B));
        event.reroute(route("r", A));
        assertThat(event.call(SUCCEEDED)).isEqualTo(key);
    }

    @Test
    void aRefusedKeyIsNotUsedAgainWhenAChainComesBackToItsAction() {
        var event = new OneEvent(route("r", A));
        String refused = event.call(REFUSED);
        event.reroute(route("r", B));
        event.edit(route("r", B, A));
        event.call(SUCCEEDED);
        assertThat(event.call(SUCCEEDED)).isNotEqualTo(refused);
    }

    @Test
    void aRouteThatTakesAnOldNameSharesNoKeyWithTheOneThatLeftIt() {
        var event = new OneEvent(route("old", A));
        event.reroute(route("new", A));
        List<String> keys = new ArrayList<>(List.of(event.call(REFUSED)));
        event.ask(REPLAY);
        keys.add(event.call(SUCCEEDED));
        event.reroute(route("new", A) + route("old", A));
        assertThat(event.call(SUCCEEDED)).isNotIn(keys);
    }
}
