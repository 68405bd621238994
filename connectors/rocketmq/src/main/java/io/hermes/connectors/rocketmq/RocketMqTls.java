package io.hermes.connectors.rocketmq;

import com.google.common.base.Throwables;
import io.hermes.runtime.net.ServerNames;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.handler.ssl.SslHandshakeTimeoutException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.apache.rocketmq.client.impl.factory.MQClientInstance;
import org.apache.rocketmq.remoting.netty.NettyRemotingAbstract;
import org.jspecify.annotations.Nullable;

/**
 * One resource's TLS. The client's own is the same for the whole process and checks no host name, and it has no setter for
 * another.
 */
final class RocketMqTls {
    private record Failure(SocketAddress server, Throwable cause) {}

    private final SSLContext context;
    private final AtomicReference<@Nullable Failure> last = new AtomicReference<>();

    RocketMqTls(SSLContext context) {
        this.context = context;
    }

    /** Replaces the TLS of connections that have not been started. */
    void install(MQClientInstance connections) {
        var handlers =
                new JdkSslContext(
                        context,
                        true,
                        null,
                        IdentityCipherSuiteFilter.INSTANCE,
                        ApplicationProtocolConfig.DISABLED,
                        ClientAuth.NONE,
                        null,
                        false) {
                    @Override
                    protected SslHandler newHandler(ByteBufAllocator allocator, boolean startTls) {
                        return new UntilConnect(newEngine(allocator));
                    }
                };
        try {
            Field field = NettyRemotingAbstract.class.getDeclaredField("sslContext");
            field.setAccessible(true);
            field.set(connections.getMQClientAPIImpl().getRemotingClient(), handlers);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this RocketMQ client takes no TLS settings", e);
        }
    }

    /** Why the last connection failed, if that was its TLS and the server has not answered since. */
    @Nullable
    Throwable failure() {
        Failure failure = last.get();
        return failure == null ? null : failure.cause();
    }

    private SSLEngine engineFor(InetSocketAddress server) {
        SSLEngine engine = context.createSSLEngine(server.getHostString(), server.getPort());
        engine.setUseClientMode(true);
        engine.setSSLParameters(ServerNames.checking(server.getHostString(), engine.getSSLParameters()));
        return engine;
    }

    /** The client asks for a handler before it says which host it is for. This one holds the place. */
    private final class UntilConnect extends SslHandler {
        UntilConnect(SSLEngine unused) {
            super(unused);
        }

        @Override
        public void handlerRemoved0(ChannelHandlerContext place) {
            // It has begun no handshake, so there is none to fail.
        }

        @Override
        public void connect(
                ChannelHandlerContext place, SocketAddress server, SocketAddress local, ChannelPromise connected) {
            place.pipeline()
                    .addAfter(place.name(), null, new Watcher(server))
                    .addAfter(place.name(), null, new SslHandler(engineFor((InetSocketAddress) server)))
                    .remove(this);
            var unused = place.connect(server, local, connected).addListener(attempt -> {
                if (!attempt.isSuccess()) {
                    last.set(null);
                }
            });
        }
    }

    /** Notes how a connection's TLS fails. TLS 1.3 refuses a client's certificate only after the handshake. */
    private final class Watcher extends ChannelInboundHandlerAdapter {
        private final SocketAddress server;
        private boolean decided;

        Watcher(SocketAddress server) {
            this.server = server;
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext place, Object event) {
            if (event instanceof SslHandshakeCompletionEvent handshake && !handshake.isSuccess()) {
                note(
                        handshake.cause() instanceof IOException hungUp && !(hungUp instanceof SSLException)
                                ? new SSLException(server + " hung up on the handshake, as a server without TLS does")
                                : handshake.cause());
            }
            place.fireUserEventTriggered(event);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext place, Throwable cause) {
            note(cause);
            place.fireExceptionCaught(cause);
        }

        @Override
        public void channelRead(ChannelHandlerContext place, Object answer) {
            decided = true;
            last.updateAndGet(failure -> failure == null || failure.server().equals(server) ? null : failure);
            place.fireChannelRead(answer);
        }

        private void note(Throwable cause) {
            if (!decided
                    && !(cause instanceof SslHandshakeTimeoutException)
                    && Throwables.getCausalChain(cause).stream().anyMatch(SSLException.class::isInstance)) {
                decided = true;
                last.set(new Failure(server, cause));
            }
        }
    }
}
