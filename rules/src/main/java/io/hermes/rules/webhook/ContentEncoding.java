package io.hermes.rules.webhook;

import com.google.common.io.ByteStreams;
import io.hermes.rules.event.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Undoes a request's content encoding. */
enum ContentEncoding {
    GZIP,
    DEFLATE;

    private static final int BUFFER = 8192;

    /** Null if the body is as it was written. */
    static @Nullable ContentEncoding of(WebhookRequest request) throws Refusal {
        String encoding = request.headers().getOrDefault("content-encoding", "");
        return switch (request.body().length == 0 ? "" : encoding.strip().toLowerCase(Locale.ROOT)) {
            case "gzip", "x-gzip" -> GZIP;
            case "deflate" -> DEFLATE;
            case "", "identity", "none" -> null;
            default -> {
                // Some senders put the charset here.
                if (Text.charsetNamed(encoding.strip()) != null) {
                    yield null;
                }
                throw new Refusal(
                        Refusal.Reason.UNSUPPORTED_ENCODING,
                        "The Content-Encoding is " + encoding + ". Send gzip, deflate or no encoding.");
            }
        };
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Inflates twice, first only to count, so that no memory is taken for a body that is then refused. */
    byte[] inflate(byte[] compressed, int limit, Webhook.Memory memory) throws IOException, Refusal {
        long size;
        try (InputStream counted = open(compressed)) {
            size = ByteStreams.limit(counted, limit + 1L).transferTo(OutputStream.nullOutputStream());
        }
        if (size > limit) {
            throw new Refusal(
                    Refusal.Reason.BODY_TOO_LARGE, "The body inflates to more than the limit of " + limit + " bytes.");
        }
        memory.take(size);
        byte[] inflated = new byte[(int) size];
        try (InputStream in = open(compressed)) {
            ByteStreams.readFully(in, inflated);
        }
        return inflated;
    }

    private InputStream open(byte[] compressed) throws IOException {
        var in = new ByteArrayInputStream(compressed);
        if (this == GZIP) {
            return new GZIPInputStream(in, BUFFER);
        }
        // HTTP's deflate is zlib's format, but many senders leave its header out.
        return new InflaterInputStream(in, new Inflater(!hasZlibHeader(compressed)), BUFFER) {
            @Override
            public void close() {
                inf.end();
            }
        };
    }

    /** One that asks for a preset dictionary does not count, since it would inflate to nothing without an error. */
    private static boolean hasZlibHeader(byte[] bytes) {
        return bytes.length > 1
                && (bytes[0] & 0x0f) == 8
                && (bytes[1] & 0x20) == 0
                && ((bytes[0] & 0xff) << 8 | (bytes[1] & 0xff)) % 31 == 0;
    }
}
