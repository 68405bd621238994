package io.hermes.rules.engine;

import static io.hermes.rules.engine.CallResult.Kind.ERROR;
import static io.hermes.rules.engine.CallResult.Kind.REFUSED;
import static io.hermes.rules.engine.CallResult.Kind.SUCCEEDED;
import static io.hermes.rules.engine.OneEvent.action;
import static io.hermes.rules.engine.OneEvent.route;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Rules;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TransitionsTest {
    @Test
    void theNextActionReadsAFailuresAnswerWhole() {
        var event = new OneEvent(
                route("r", action("a", "continueOnFailure: true"), action("b", "body: {text: '${steps.a.output}'}")));
        String answer = "x".repeat(2 * Attempt.ANSWER_SHOWN);
        event.call(REFUSED, answer);
        assertThat(event.call(SUCCEEDED, "").body().asText()).isEqualTo(answer);
    }

    @Test
    void aRefusalLeavesTheFallbacksKeyAloneEvenWhileThereIsNoFallback() {
        String withFallback = route("r", action("a", "fallback: {executorRef: {name: spare}}"));
        Input replay = new Input.Replay(DeliveryFilter.ALL);
        var event = new OneEvent(withFallback);
        event.call(ERROR);
        String key = event.call(ERROR);
        event.edit(route("r", action("a")));
        event.ask(replay);
        event.call(REFUSED);
        event.edit(withFallback);
        event.ask(replay);
        event.call(ERROR);
        assertThat(event.call(SUCCEEDED)).isEqualTo(key);
    }

    @Test
    void aPodWithOlderRulesLeavesParkedWhatNewerOnesParked() {
        var event = new OneEvent(route("r", action("a")));
        Rules older = event.rules.rules();
        event.edit("");
        event.askPending(Input.REVIEW, Circuit.CLOSED);
        event.rules = new Snapshot(older, 1, 1, 2);
        event.askPending(Input.REVIEW, Circuit.CLOSED);
        assertThat(event.deliveries).extracting(Delivery::state).containsExactly(State.PARKED);
    }

    @Test
    void aNackThatAPodWithOlderRulesTakesIsNotRetriedAtOnce() {
        var event = new OneEvent(route("r", action("a")));
        event.rules = new Snapshot(event.rules.rules(), 0, 0, 1);
        event.askPending(
                new Input.CallEnded(null, CallResult.of(ERROR, "Nacked", new byte[0]), event.now), Circuit.CLOSED);
        assertThat(event.deliveries).extracting(Delivery::state).containsExactly(State.SCHEDULED);
    }

    @Test
    void anOpenCircuitKillsWhatIsOverdueOnlyWhileItLetsNoProbeThrough() {
        var event = new OneEvent(route("r", action("a")));
        long openedAt = event.now;
        event.now += Duration.ofHours(25).toMillis();

        event.askPending(Input.REVIEW, new Circuit(openedAt, event.now, true, true, true));
        assertThat(event.deliveries).extracting(Delivery::state).containsExactly(State.READY);

        event.askPending(Input.REVIEW, new Circuit(openedAt, event.now, true, false, false));
        assertThat(event.deliveries).extracting(Delivery::reason).containsExactly(Circuit.OPEN);
    }
}
