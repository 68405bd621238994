package io.hermes.connectors.nats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.io.ByteStreams;
import io.hermes.runtime.broker.Incoming;
import io.nats.client.impl.Headers;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries a stored message's headers past the client, whose reader dies on one that is not ASCII or not well formed. Such
 * a message would block its consumer for good. This stream packs them into one header, and {@link #unpack} reads that.
 */
final class StoredHeaders extends InputStream {
    private static final String PACKED = "Packed";
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    private final BufferedInputStream server;
    private ByteArrayInputStream head = new ByteArrayInputStream(new byte[0]);
    private int bodyLeft;

    StoredHeaders(InputStream server) {
        this.server = new BufferedInputStream(server, 1 << 16);
    }

    /** Gives each name with its value. Values of one name are joined with commas. */
    static Map<String, String> unpack(@Nullable Headers headers) {
        String packed = headers == null ? null : headers.getFirst(PACKED);
        if (packed == null) {
            return Map.of();
        }
        Map<String, String> found = new HashMap<>();
        String block = new String(Base64.getDecoder().decode(packed), ISO_8859_1);
        for (String line : Splitter.on("\r\n").split(block)) {
            int colon = line.indexOf(':');
            if (colon > 0) {
                found.merge(
                        text(line.substring(0, colon)),
                        text(line.substring(colon + 1)),
                        (one, more) -> one + ", " + more);
            }
        }
        return found;
    }

    private static String text(String bytes) {
        return requireNonNull(Incoming.text(bytes.strip().getBytes(ISO_8859_1)));
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (head.available() == 0 && bodyLeft == 0) {
            head = new ByteArrayInputStream(nextHead().getBytes(ISO_8859_1));
        }
        if (head.available() > 0) {
            return head.read(into, offset, length);
        }
        int count = server.read(into, offset, Math.min(length, bodyLeft));
        bodyLeft -= Math.max(count, 0);
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    /** Reads a command, up to its body if it has one. */
    private String nextHead() throws IOException {
        String line = nextLine();
        if (!line.startsWith("MSG ") && !line.startsWith("HMSG ")) {
            return line;
        }
        // HMSG subject subscription [reply] headerBytes allBytes
        List<String> words = WORDS.splitToList(line.substring(0, line.length() - 2));
        bodyLeft = Integer.parseInt(words.get(words.size() - 1)) + 2;
        if (line.startsWith("MSG ") || words.size() != 6) {
            return line;
        }
        byte[] block = new byte[Integer.parseInt(words.get(4))];
        ByteStreams.readFully(server, block);
        bodyLeft -= block.length;
        String packed = "NATS/1.0\r\n" + PACKED + ": " + Base64.getEncoder().encodeToString(block) + "\r\n\r\n";
        return String.join(" ", words.subList(0, 4)) + " " + packed.length() + " " + (packed.length() + bodyLeft - 2)
                + "\r\n" + packed;
    }

    private String nextLine() throws IOException {
        var line = new StringBuilder(128);
        for (int next = 0; next != '\n'; line.append((char) next)) {
            next = server.read();
            if (next < 0) {
                throw new EOFException("the server closed the connection");
            } else if (line.length() > NatsServer.MAX_LINE) {
                throw new IOException("what answers there is not a NATS server");
            }
        }
        return line.toString();
    }
}
