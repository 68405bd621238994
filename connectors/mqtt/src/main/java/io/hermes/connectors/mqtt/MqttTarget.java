package io.hermes.connectors.mqtt;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Utf8;
import io.hermes.crds.executor.MqttExecutor;
import io.hermes.rules.event.Json;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.BrokerRefusal;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Reconnecting;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Outcome;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttProperties.MqttPropertyType;
import io.netty.handler.codec.mqtt.MqttProperties.StringProperty;
import io.netty.handler.codec.mqtt.MqttProperties.UserProperty;
import io.netty.handler.codec.mqtt.MqttPubReplyMessageVariableHeader;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import io.netty.handler.codec.mqtt.MqttQoS;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Publishes with QoS 1: as many at once as the server allows, and each succeeds on its own acknowledgement. */
final class MqttTarget implements Target {
    private static final int MAX_PACKET_BYTES = 268_435_455;
    private static final int NO_SUBSCRIBERS = 0x10;
    private static final Outcome TAKEN = Outcome.succeeded();
    private static final Outcome UNHEARD = Outcome.succeeded(Json.write(Map.of("subscribers", 0)));

    private final MqttServer server;
    private final MqttTemplates templates;
    private final boolean retain;

    MqttTarget(MqttExecutor spec, Secrets secrets) {
        server = new MqttServer(spec, secrets);
        templates = new MqttTemplates(spec);
        retain = spec.retain();
    }

    @Override
    public Broker broker() {
        return server;
    }

    @Override
    public Outgoing render(Call call) {
        return Outgoing.of(
                templates.render(call.scope(), call.params(), call.body().contentType()), call, call.body());
    }

    // With MQTT 5, a server at a quota may refuse one message and take the next. With 3.1.1 it can only hang up.
    @Override
    public boolean keepsOrderInFlight() {
        return !server.speaks5();
    }

    @Override
    public Producer connect(Duration timeout) {
        return new Client(timeout);
    }

    private IntFunction<MqttMessage> packet(Outgoing message) {
        var properties = new MqttProperties();
        message.headers()
                .forEach((name, value) -> properties.add(
                        name.equalsIgnoreCase("content-type")
                                ? new StringProperty(MqttPropertyType.CONTENT_TYPE.value(), value)
                                : new UserProperty(name, value)));
        var flags = new MqttFixedHeader(MqttMessageType.PUBLISH, false, MqttQoS.AT_LEAST_ONCE, retain, 0);
        return id -> new MqttPublishMessage(
                flags,
                new MqttPublishVariableHeader(message.topic(), id, properties),
                Unpooled.wrappedBuffer(message.body()));
    }

    /** Never less than its packet, and at most a few bytes more. */
    private static long size(Outgoing message) {
        long size = 13L + Utf8.encodedLength(message.topic()) + message.body().length;
        for (Map.Entry<String, String> header : message.headers().entrySet()) {
            size += 5 + Utf8.encodedLength(header.getKey()) + Utf8.encodedLength(header.getValue());
        }
        return size;
    }

    private Outcome outcome(String topic, MqttMessage answer) {
        int code = answer.variableHeader() instanceof MqttPubReplyMessageVariableHeader reply ? reply.reasonCode() : 0;
        if (ReasonCodes.isRefusal(code)) {
            return server.outcome(ReasonCodes.of(code, topic));
        }
        return code == NO_SUBSCRIBERS ? UNHEARD : TAKEN;
    }

    private final class Client implements Producer {
        private final Duration timeout;
        private final Reconnecting<MqttLink> links;

        Client(Duration timeout) {
            this.timeout = timeout;
            links = new Reconnecting<>(this::open, MqttLink::isOpen, MqttLink::close);
        }

        private MqttLink open() throws Exception {
            // Every server takes 23 letters and digits.
            String clientId =
                    "hermes" + UUID.randomUUID().toString().replace("-", "").substring(15);
            var link = new MqttLink(server, server.login(clientId, Duration.ZERO), timeout);
            if (link.stated(MqttPropertyType.MAXIMUM_QOS, 1) == 0) {
                link.close();
                throw new BrokerRefusal(Fault.OTHER, "it takes only QoS 0, and so acknowledges nothing; allow QoS 1");
            } else if (retain && link.stated(MqttPropertyType.RETAIN_AVAILABLE, 1) == 0) {
                link.close();
                throw new BrokerRefusal(Fault.OTHER, "it retains no messages; remove retain");
            }
            return link;
        }

        @Override
        public List<Outcome> send(String topic, List<Outgoing> messages) throws Exception {
            long deadline = System.nanoTime() + timeout.toNanos();
            MqttLink link = links.get();
            long limit = link.stated(MqttPropertyType.MAXIMUM_PACKET_SIZE, MAX_PACKET_BYTES);
            long[] sizes = messages.stream().mapToLong(MqttTarget::size).toArray();
            var answers = link.ask(IntStream.range(0, sizes.length)
                    .filter(i -> sizes[i] <= limit)
                    .mapToObj(i -> packet(messages.get(i)))
                    .toList());
            try {
                List<Outcome> outcomes = new ArrayList<>(sizes.length);
                var next = answers.iterator();
                for (long size : sizes) {
                    outcomes.add(
                            size > limit
                                    ? Fault.INVALID.outcome(
                                            server,
                                            "it has " + size + " bytes with its headers, and the limit is " + limit)
                                    : await(link, topic, next.next(), deadline));
                }
                return outcomes;
            } finally {
                answers.stream().filter(answer -> !answer.isDone()).forEach(answer -> answer.cancel(false));
            }
        }

        private Outcome await(MqttLink link, String topic, CompletableFuture<MqttMessage> answer, long deadline)
                throws InterruptedException {
            try {
                return outcome(topic, answer.get(deadline - System.nanoTime(), NANOSECONDS));
            } catch (TimeoutException e) {
                link.close();
                return Fault.UNREACHABLE.outcome(server, "no acknowledgement came in time");
            } catch (ExecutionException e) {
                return server.outcome(e);
            }
        }

        @Override
        public void probe() throws Exception {
            MqttLink link = links.get();
            try {
                link.ping().get(timeout.toNanos(), NANOSECONDS);
            } catch (TimeoutException e) {
                link.close();
                throw e;
            }
        }

        @Override
        public void close() {
            links.close();
        }
    }
}
