package io.hermes.connectors.nats;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.ImmutableMap;
import io.hermes.crds.executor.NatsExecutor;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Reconnecting;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamStatusException;
import io.nats.client.Message;
import io.nats.client.api.PublishAck;
import io.nats.client.impl.Headers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Publishes to JetStream: a batch at once, and then it waits for the stream's word on each. */
final class NatsTarget implements Target {
    private final NatsServer server;
    private final NatsTemplates templates;

    NatsTarget(NatsExecutor spec, Secrets secrets) {
        server = new NatsServer(spec, secrets);
        templates = new NatsTemplates(spec);
    }

    @Override
    public Broker broker() {
        return server;
    }

    @Override
    public Outgoing render(Call call) {
        BrokerTemplates.Address address =
                templates.render(call.scope(), call.params(), call.body().contentType());
        address.headers().put(NatsExecutorKind.MESSAGE_ID, call.idempotencyKey());
        return Outgoing.of(address, call, call.body());
    }

    // A stream that is full, or that has no leader, may refuse one message and take the next.
    @Override
    public boolean keepsOrderInFlight() {
        return false;
    }

    @Override
    public Producer connect(Duration timeout) {
        return new Client(timeout);
    }

    private final class Client implements Producer {
        private final Duration timeout;
        private final Reconnecting<NatsLink> links;

        Client(Duration timeout) {
            this.timeout = timeout;
            links = new Reconnecting<>(() -> server.connect(timeout), NatsLink::isOpen, NatsLink::close);
        }

        @Override
        public List<Outcome> send(String subject, List<Outgoing> messages) throws Exception {
            long deadline = System.nanoTime() + timeout.toNanos();
            NatsLink link = links.get();
            var denied = new CompletableFuture<Message>();
            Runnable unwatch = link.onDenial(error -> {
                if (error.contains("Subscription") || error.endsWith("\"" + subject + "\"")) {
                    denied.completeExceptionally(new BrokerRefusal(Fault.DENIED, error));
                }
            });
            try {
                var answers =
                        messages.stream().map(message -> publish(link, message)).toList();
                var unused = denied.whenComplete(
                        (never, refusal) -> answers.forEach(answer -> answer.completeExceptionally(refusal)));
                List<Outcome> outcomes = new ArrayList<>(answers.size());
                for (CompletableFuture<Message> answer : answers) {
                    outcomes.add(await(link, subject, answer, deadline));
                }
                if (denied.isDone() || answers.stream().anyMatch(answer -> !answer.isDone())) {
                    renewIfUseless(link, denied.isDone());
                }
                return outcomes;
            } finally {
                unwatch.run();
            }
        }

        /** The server tells only once that it refuses the subscription for its answers, and a new connection asks again. */
        private void renewIfUseless(NatsLink link, boolean denied) {
            if (!denied || String.valueOf(link.connection().getLastError()).contains("Subscription")) {
                link.close();
            }
        }

        private CompletableFuture<Message> publish(NatsLink link, Outgoing message) {
            var headers = new Headers();
            message.headers().forEach(headers::put);
            long size = (long) headers.serializedLength() + message.body().length;
            long limit = link.connection().getMaxPayload();
            if (size > limit) {
                return CompletableFuture.failedFuture(new BrokerRefusal(
                        Fault.INVALID, "it has " + size + " bytes with its headers, and max_payload is " + limit));
            }
            try {
                // Longer than the batch waits, so that the client does not cancel it first.
                return link.connection()
                        .requestWithTimeout(message.topic(), headers, message.body(), timeout.multipliedBy(2));
            } catch (IllegalStateException closed) {
                return CompletableFuture.failedFuture(closed);
            }
        }

        private Outcome await(NatsLink link, String subject, CompletableFuture<Message> answer, long deadline)
                throws InterruptedException {
            try {
                var stored = new PublishAck(answer.get(deadline - System.nanoTime(), NANOSECONDS));
                return Outcome.succeeded(Json.write(ImmutableMap.of(
                        "stream",
                        stored.getStream(),
                        "sequence",
                        stored.getSeqno(),
                        "duplicate",
                        stored.isDuplicate())));
            } catch (JetStreamApiException e) {
                return server.outcome(e);
            } catch (IOException notOfAStream) {
                return noStream(subject);
            } catch (TimeoutException e) {
                return Fault.UNREACHABLE.outcome(server, "no stream has answered for the subject " + subject);
            } catch (ExecutionException | CancellationException e) {
                return e.getCause() instanceof JetStreamStatusException
                        ? noStream(subject)
                        : server.outcome(e.getCause() instanceof BrokerRefusal ? e : link.cause(e));
            }
        }

        private Outcome noStream(String subject) {
            return Fault.NO_TOPIC.outcome(server, "no JetStream stream holds the subject " + subject);
        }

        @Override
        public void probe() throws Exception {
            NatsLink link = links.get();
            try {
                link.connection().flush(timeout);
            } catch (TimeoutException e) {
                try (link) {
                    throw link.cause(e);
                }
            }
        }

        @Override
        public void close() {
            links.close();
        }
    }
}
