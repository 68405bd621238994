package io.hermes.connectors.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which messages share an id, and so are stored as one. */
class EventIdsTest {
    private static final Delivery FIRST = delivery("tick", false);
    private static final Delivery AGAIN = delivery("tick", true);

    private final EventIds pod = new EventIds();

    @Test
    void aMessageWhoseFirstDeliveryWasCutOffIsNotTakenForAnEqualOne() {
        List<String> stored = pod.name(List.of(FIRST));

        assertThat(pod.name(List.of(AGAIN))).doesNotContainAnyElementsOf(stored);
        assertThat(new EventIds().name(List.of(AGAIN))).doesNotContainAnyElementsOf(stored);
    }

    @Test
    void anIdCannotBeComputedFromAGuessAtTheMessage() {
        assertThat(new EventIds().name(List.of(FIRST))).isNotEqualTo(pod.name(List.of(FIRST)));
    }

    @Test
    void onlyAsManyAreRecognisedAsWereStoredWithoutAcknowledgement() {
        List<String> stored = pod.name(List.of(FIRST, FIRST));
        pod.expectAgain(List.of(FIRST, FIRST), stored);

        List<String> next = pod.name(List.of(delivery("tock", true), FIRST, AGAIN, AGAIN, AGAIN));

        assertThat(next).doesNotHaveDuplicates();
        assertThat(next.subList(2, 4)).isEqualTo(stored);
    }

    @Test
    void aBatchThatWentToAnotherPodIsNoLongerExpected() {
        List<String> stored = pod.name(List.of(FIRST));
        pod.expectAgain(List.of(FIRST), stored);
        pod.name(List.of(delivery("tock", false)));

        assertThat(pod.name(List.of(AGAIN))).doesNotContainAnyElementsOf(stored);
    }

    private static Delivery delivery(String body, boolean again) {
        return new Delivery(
                new Envelope(1, again, "", "jobs"),
                new AMQP.BasicProperties.Builder().messageId("1").build(),
                body.getBytes(UTF_8));
    }
}
