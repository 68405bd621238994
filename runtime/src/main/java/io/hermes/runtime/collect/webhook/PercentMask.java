package io.hermes.runtime.collect.webhook;

import io.undertow.server.ExchangeCompletionListener;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.protocol.http.HttpServerConnection;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.xnio.StreamConnection;
import org.xnio.conduits.AbstractStreamSourceConduit;
import org.xnio.conduits.StreamSourceConduit;

/**
 * Gets {@code ?load=50%} past Undertow's parser, which refuses a % that starts no escape and has no option against it.
 * In each request line, % becomes a byte that UTF-8 never uses, and is put back once the line is parsed.
 */
final class PercentMask extends AbstractStreamSourceConduit<StreamSourceConduit> implements ExchangeCompletionListener {
    private static final byte MASK = (byte) 0xFF;

    private volatile boolean inRequestLine = true;
    private volatile boolean masked;

    private PercentMask(StreamSourceConduit next) {
        super(next);
    }

    /** Call it before Undertow reads from the connection. */
    static PercentMask install(StreamConnection connection) {
        var mask = new PercentMask(connection.getSourceChannel().getConduit());
        connection.getSourceChannel().setConduit(mask);
        return mask;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int start = into.position();
        int count = next.read(into);
        mask(into, start, into.position());
        return count;
    }

    private void mask(ByteBuffer bytes, int start, int end) {
        for (int at = start; at < end && inRequestLine; at++) {
            byte one = bytes.get(at);
            if (one == '%') {
                bytes.put(at, MASK);
                masked = true;
            } else if (one == '\n') {
                inRequestLine = false;
            }
        }
    }

    /** Gives the request its path and query as they were sent. Call it before its body is read. */
    void restore(HttpServerExchange exchange) {
        inRequestLine = false;
        exchange.addExchangeCompleteListener(this);
        if (masked) {
            masked = false;
            exchange.setRequestPath(unmasked(exchange.getRequestPath()));
            exchange.setRelativePath(unmasked(exchange.getRelativePath()));
            exchange.setQueryString(unmasked(exchange.getQueryString()));
        }
    }

    /** What comes next is a request line. If its sender pipelines, Undertow holds its start already. */
    @Override
    public void exchangeEvent(HttpServerExchange exchange, NextListener nextListener) {
        inRequestLine = true;
        if (exchange.getConnection() instanceof HttpServerConnection http && http.getExtraBytes() != null) {
            ByteBuffer ahead = http.getExtraBytes().getBuffer();
            mask(ahead, ahead.position(), ahead.limit());
        }
        nextListener.proceed();
    }

    // Undertow makes a character of each byte, with or without its sign.
    private static String unmasked(String text) {
        return text.replace((char) (MASK & 0xFF), '%').replace((char) MASK, '%');
    }
}
