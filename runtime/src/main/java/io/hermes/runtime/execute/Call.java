package io.hermes.runtime.execute;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.engine.Reads;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at one action for one event.
 *
 * @param ref names the stored event
 * @param scope what templates see: the event and, in a chain, {@code steps}
 * @param attempt counts from 1
 * @param idempotencyKey the same for every attempt at this action for this event
 * @param body what to send: the event's own bytes, or the action's rendered {@code body}
 * @param text the action's {@code body.text}, for executors that encode its values themselves
 * @param params the action's params, for the executor to render and encode
 * @param headers what goes with every call, in printable ASCII: Idempotency-Key, Hermes-Event-Id and the like
 * @param json the action's {@code body.json}, unrendered, for executors that encode its values themselves
 * @param reads what it reads that can hold other events' content
 * @param withoutCredentials scrubs a text of the Secrets' values and of the credentials in its chain's answers
 * @param turn null unless its batch may hold other calls with its ordering key
 */
public record Call(
        UUID ref,
        Event event,
        Scope scope,
        String route,
        String action,
        int attempt,
        String idempotencyKey,
        Duration timeout,
        Body body,
        Optional<Template> text,
        Map<String, Template> params,
        Map<String, String> headers,
        AnswerRoom answerRoom,
        Optional<JsonNode> json,
        Reads reads,
        UnaryOperator<String> withoutCredentials,
        @Nullable Turn turn) {

    /**
     * Marks the calls of a batch that have one ordering key. None may reach the target unless those before it have, or have
     * been refused. {@link Rounds} sees to that.
     *
     * @param holdsUpWhenRefused whether a refusal of this one keeps the later ones back too
     */
    public record Turn(long queue, boolean holdsUpWhenRefused) {
        /** Whether the later calls of its key must not be sent after this outcome. */
        public boolean isHeldUpBy(Outcome outcome) {
            return outcome.kind() != Outcome.Kind.SUCCEEDED
                    && (outcome.kind() != Outcome.Kind.FAILED || holdsUpWhenRefused);
        }
    }
    /** A call whose answer need not wait for memory. */
    public Call(
            UUID ref,
            Event event,
            Scope scope,
            String route,
            String action,
            int attempt,
            String idempotencyKey,
            Duration timeout,
            Body body,
            Optional<Template> text,
            Map<String, Template> params,
            Map<String, String> headers) {
        this(
                ref,
                event,
                scope,
                route,
                action,
                attempt,
                idempotencyKey,
                timeout,
                body,
                text,
                params,
                headers,
                AnswerRoom.ALWAYS,
                Optional.empty(),
                Reads.NONE,
                UnaryOperator.identity(),
                null);
    }

    /** Calls that travel together have the longest of their timeouts. */
    public static Duration longestTimeout(List<Call> calls) {
        return Collections.max(calls, Comparator.comparing(Call::timeout)).timeout();
    }

    /** Renders a param as plain text. */
    public Optional<String> param(String name) {
        return Optional.ofNullable(params.get(name)).map(template -> template.render(scope));
    }
}
