package io.hermes.connectors.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.Intake;
import io.hermes.runtime.intake.StoreUnavailableException;
import io.hermes.runtime.store.Receipt;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What is stored of messages that look alike. */
class EventIdsTest {
    /** Drops an id that it has, and can lose the answer to a commit. */
    private static final class Store implements Intake {
        final Set<String> ids = new HashSet<>();
        int commitsUntilOneIsUnanswered = -1;

        @Override
        public CompletableFuture<List<Receipt>> accept(String collector, List<Message> messages, List<Cursor> cursors) {
            List<Receipt> receipts = messages.stream()
                    .map(Message::givenId)
                    .map(id -> new Receipt(
                            id,
                            UUID.randomUUID(),
                            ids.add(id) ? Receipt.Status.ACCEPTED : Receipt.Status.DUPLICATE,
                            ""))
                    .toList();
            return commitsUntilOneIsUnanswered-- == 0
                    ? CompletableFuture.failedFuture(new StoreUnavailableException("no answer"))
                    : CompletableFuture.completedFuture(receipts);
        }

        @Override
        public CompletableFuture<List<Receipt>> alert(String collector, Message alert) {
            return accept(collector, List.of(alert));
        }

        @Override
        public Optional<String> cursor(String collector, String name) {
            return Optional.empty();
        }
    }

    private final Store store = new Store();
    private final EventIds pod = new EventIds("jobs");
    private final EventIds otherPod = new EventIds("jobs");

    @Test
    void aMessageWithAnIdIsStoredOnceWhenItComesAgainToAnotherPod() {
        take(pod, delivery("1", "a", false));
        take(otherPod, delivery("1", "a", true), delivery("1", "b", true));

        assertThat(store.ids).hasSize(2);
    }

    @Test
    void aFirstDeliveryIsNeverADuplicate() {
        take(pod, delivery("1", "a", false));
        take(otherPod, delivery("1", "a", false));
        take(pod, delivery("1", "a", false));

        assertThat(store.ids).hasSize(3);
    }

    @Test
    void messagesThatCannotBeToldApartAreAllStoredWhenTheyComeAgain() {
        take(pod, delivery("1", "a", false), delivery(null, "b", false));
        take(otherPod, delivery("1", "a", true), delivery("1", "a", true), delivery(null, "b", true));
        take(otherPod, delivery("1", "a", true));

        assertThat(store.ids).hasSize(6);
    }

    @Test
    void aCommitWhoseAnswerWasLostStoresNothingTwice() {
        store.commitsUntilOneIsUnanswered = 0;
        take(pod, delivery("1", "a", false), delivery(null, "b", false));
        assertThat(store.ids).hasSize(2);

        store.commitsUntilOneIsUnanswered = 1;
        take(otherPod, delivery("1", "a", false));
        assertThat(store.ids).hasSize(3);
    }

    @Test
    void onlyAsManyAreRecognisedAsWereStoredWithoutAcknowledgement() {
        Delivery tick = delivery(null, "tick", false);
        Delivery again = delivery(null, "tick", true);
        take(pod, tick, tick);
        pod.expectAgain(List.of(tick, tick));

        take(pod, again, again, again, tick);

        assertThat(store.ids).hasSize(4);
    }

    private void take(EventIds ids, Delivery... batch) {
        List<Message> messages = ids.name(List.of(batch)).stream()
                .map(id -> Message.of(Body.text("")).withId(id))
                .toList();
        var intake = new TwinIntake(store, ids);
        try {
            var unused = intake.accept("in", messages).join();
        } catch (CompletionException unanswered) {
            var unused = intake.accept("in", messages).join();
        }
    }

    private static Delivery delivery(@Nullable String id, String body, boolean again) {
        return new Delivery(
                new Envelope(1, again, "", "jobs"),
                new AMQP.BasicProperties.Builder().messageId(id).build(),
                body.getBytes(UTF_8));
    }
}
