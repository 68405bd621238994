package io.hermes.connectors.mqtt;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.hermes.runtime.chore.Threads;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.mqtt.MqttConnAckMessage;
import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttDecoder;
import io.netty.handler.codec.mqtt.MqttEncoder;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageIdVariableHeader;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttProperties.MqttPropertyType;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttReasonCodeAndPropertiesVariableHeader;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.IntFunction;

/** One connection, with a thread of its own. It is not mended when it breaks: all that waits on it fails. */
final class MqttLink implements AutoCloseable {
    // MQTT 3.1.1 has no way to ask, and servers allow about this many.
    private static final int USUAL_WINDOW = 100;

    private final EventLoopGroup thread = new NioEventLoopGroup(1, Threads.named("mqtt"));
    private final CompletableFuture<MqttConnAckMessage> welcome = new CompletableFuture<>();
    private final CompletableFuture<Throwable> ended = new CompletableFuture<>();
    private final Requests requests = new Requests();
    private final Queue<CompletableFuture<MqttMessage>> pings = new ArrayDeque<>();
    private final Arrivals arrivals = new Arrivals();
    private final MqttServer server;
    private final Channel channel;

    MqttLink(MqttServer server, MqttConnectMessage login, Duration timeout) throws Exception {
        this.server = server;
        var connecting = new Bootstrap()
                .group(thread)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel opened) {
                        server.newTlsEngine()
                                .ifPresent(engine -> opened.pipeline().addLast(new SslHandler(engine)));
                        opened.pipeline()
                                .addLast(new MqttDecoder(Received.MAX_BYTES), MqttEncoder.INSTANCE, new Reader());
                    }
                })
                .connect(server.address().getHost(), server.address().getPort());
        channel = connecting.channel();
        connecting.addListener(done -> {
            if (done.isSuccess()) {
                var unused = channel.writeAndFlush(login);
            } else {
                end(done.cause());
            }
        });
        try {
            welcome.get(timeout.toNanos(), NANOSECONDS);
        } catch (Exception e) {
            close();
            throw e;
        }
        long every = Math.max(1, stated(MqttPropertyType.SERVER_KEEP_ALIVE, MqttServer.KEEP_ALIVE_SECONDS) / 2);
        var unused = thread.scheduleWithFixedDelay(this::keepAlive, every, every, SECONDS);
    }

    private void keepAlive() {
        var unused = ping();
    }

    boolean hasSession() {
        return welcome.join().variableHeader().isSessionPresent();
    }

    /** A limit that the server stated when it let this client in. */
    long stated(MqttPropertyType limit, long otherwise) {
        var found = welcome.join().variableHeader().properties().getProperty(limit.value());
        return found == null ? otherwise : Integer.toUnsignedLong((Integer) found.value());
    }

    Arrivals arrivals() {
        return arrivals;
    }

    /** Sends packets in order, each with an id of its own, and gives their answers. One that is cancelled in time is not sent. */
    List<CompletableFuture<MqttMessage>> ask(List<IntFunction<MqttMessage>> packets) {
        var asked = packets.stream()
                .map(packet -> new Requests.Request(packet, new CompletableFuture<>()))
                .toList();
        var answers = asked.stream().map(Requests.Request::answer).toList();
        run(answers, () -> {
            requests.add(asked);
            sendRequests(channel);
        });
        return answers;
    }

    /** Its answer shows that the server has read all that was sent before. */
    CompletableFuture<MqttMessage> ping() {
        var answer = new CompletableFuture<MqttMessage>();
        run(List.of(answer), () -> {
            pings.add(answer);
            var unused = channel.writeAndFlush(MqttMessage.PINGREQ);
        });
        return answer;
    }

    /** Sends packets that get no answer. */
    void tell(List<MqttMessage> packets) {
        run(List.of(), () -> {
            for (MqttMessage packet : packets) {
                var unused = channel.write(packet, channel.voidPromise());
            }
            channel.flush();
        });
    }

    static MqttMessage reply(MqttMessageType type, int id) {
        return new MqttMessage(
                new MqttFixedHeader(type, false, MqttQoS.AT_MOST_ONCE, false, 0), MqttMessageIdVariableHeader.from(id));
    }

    private void run(List<CompletableFuture<MqttMessage>> answers, Runnable work) {
        Runnable fail = () -> answers.forEach(answer -> answer.completeExceptionally(ended.join()));
        try {
            thread.execute(() -> (isOpen() ? work : fail).run());
        } catch (RejectedExecutionException closed) {
            fail.run();
        }
    }

    private void sendRequests(Channel open) {
        requests.send(open, (int)
                stated(MqttPropertyType.RECEIVE_MAXIMUM, server.speaks5() ? MqttServer.RECEIVE_MAXIMUM : USUAL_WINDOW));
    }

    boolean isOpen() {
        return !ended.isDone();
    }

    void requireOpen() throws ExecutionException {
        if (!isOpen()) {
            throw new ExecutionException(ended.join());
        }
    }

    private void end(Throwable cause) {
        ended.complete(cause);
        welcome.completeExceptionally(ended.join());
        requests.fail(ended.join());
        pings.forEach(ping -> ping.completeExceptionally(ended.join()));
    }

    /** Waits until the server has hung up, since a socket that is closed with bytes unread may lose those that it sent. */
    void leave(Duration timeout) throws InterruptedException {
        tell(List.of(MqttMessage.DISCONNECT));
        var unused = channel.closeFuture().await(timeout.toMillis());
    }

    @Override
    public void close() {
        tell(List.of(MqttMessage.DISCONNECT));
        run(List.of(), () -> end(new IOException("the connection was given up")));
        var unused = thread.shutdownGracefully(0, 1, SECONDS);
    }

    private final class Reader extends SimpleChannelInboundHandler<MqttMessage> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, MqttMessage packet) {
            if (packet.variableHeader() instanceof MqttPublishVariableHeader) {
                arrivals.add(Received.of(packet), context.channel());
                return;
            } else if (packet.decoderResult().isFailure()) {
                exceptionCaught(
                        context, new IOException("its answer is not MQTT; check the port, the scheme and protocol"));
                return;
            }
            switch (packet.fixedHeader().messageType()) {
                case CONNACK -> welcomed((MqttConnAckMessage) packet);
                case PUBACK, SUBACK, UNSUBACK -> requests.answered(idOf(packet), packet);
                // The end of a delivery with QoS 2, which a session that another program made may hold.
                case PUBREL -> tell(List.of(reply(MqttMessageType.PUBCOMP, idOf(packet))));
                case PINGRESP -> pings.remove().complete(packet);
                case DISCONNECT ->
                    end(ReasonCodes.ofDisconnect(
                            ((MqttReasonCodeAndPropertiesVariableHeader) packet.variableHeader()).reasonCode()));
                default -> end(new IOException("it sent " + packet.fixedHeader().messageType()));
            }
        }

        private static int idOf(MqttMessage packet) {
            return ((MqttMessageIdVariableHeader) packet.variableHeader()).messageId();
        }

        private void welcomed(MqttConnAckMessage answer) {
            byte code = answer.variableHeader().connectReturnCode().byteValue();
            if (code == 0) {
                welcome.complete(answer);
            } else {
                end(ReasonCodes.ofLogin(code));
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            arrivals.heard();
            if (welcome.isDone() && isOpen()) {
                sendRequests(context.channel());
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            end(cause);
            var unused = context.close();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            String hint = welcome.isDone()
                    ? ", as it also does when another client has the same id"
                    : " at the login; check the scheme"
                            + (server.speaks5() ? ", and set protocol: Mqtt311 if it lacks MQTT 5" : "");
            end(new IOException("it closed the connection" + hint));
        }
    }
}
