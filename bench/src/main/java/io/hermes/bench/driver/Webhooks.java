package io.hermes.bench.driver;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.bench.Job;
import io.hermes.testkit.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Makes signed requests: a few fields that differ for each event, then the rest of a prepared payload. */
public final class Webhooks {
    /** The region of the events that are routed to the hanging target. */
    public static final int HANGING_REGION = 99_999;

    private static final String FIELDS = "{\"seq\":\"0000000000\",\"uid\":\"0000000000000000\",\"kind\":\"order.paid\","
            + "\"account\":\"a000000\",\"region\":\"r00000\",\"amount\":7250,";

    private static final int SEQ = FIELDS.indexOf("0000000000");
    private static final int UID = FIELDS.indexOf("0000000000000000");
    private static final int ACCOUNT = FIELDS.indexOf("a000000") + 1;
    private static final int REGION = FIELDS.indexOf("r00000") + 1;

    private record Payload(byte[] head, byte[] rest, ByteBuffer direct) {}

    private final Job job;
    private final String path;
    private final Mac mac = mac();
    private final byte[] fields = FIELDS.getBytes(US_ASCII);
    private final List<Payload> payloads = new ArrayList<>();

    Webhooks(Job job, String path) throws IOException {
        this.path = path;
        this.job = job;
        if (job.github()) {
            ObjectMapper json = new ObjectMapper();
            for (Path file : Corpus.jsonFiles("github-webhooks")) {
                // GitHub sends compact JSON.
                add(json.readTree(file.toFile()).toString().substring(1));
            }
        } else {
            Random random = new Random(1);
            int variants = Math.max(1, Math.min(256, (16 << 20) / job.payloadBytes()));
            for (int i = 0; i < variants; i++) {
                add(order(random, job.payloadBytes() - fields.length));
            }
        }
    }

    /** The HMAC that signs the webhooks. */
    public static Mac mac() {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(Job.SECRET.getBytes(UTF_8), "HmacSHA256"));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Line items, so that parsing and compression meet something like real data. */
    private static String order(Random random, int bytes) {
        StringBuilder items = new StringBuilder("\"items\":[");
        for (String comma = ""; items.length() < bytes - 110; comma = ",") {
            items.append(String.format(
                    Locale.ROOT,
                    "%s{\"sku\":\"%016x\",\"name\":\"Article %d\",\"quantity\":%d,\"cents\":%d}",
                    comma,
                    random.nextLong(),
                    random.nextInt(100_000),
                    random.nextInt(1, 10),
                    random.nextInt(100_000)));
        }
        items.append("],\"note\":\"");
        return items + "x".repeat(Math.max(0, bytes - items.length() - 2)) + "\"}";
    }

    private void add(String json) {
        byte[] rest = json.getBytes(UTF_8);
        String head = String.join(
                "\r\n",
                "POST " + path + " HTTP/1.1",
                "Host: 127.0.0.1",
                "Content-Type: application/json",
                "Content-Length: " + (fields.length + rest.length),
                "X-Signature: " + "0".repeat(64),
                "",
                "");
        payloads.add(new Payload(
                head.getBytes(US_ASCII),
                rest,
                ByteBuffer.allocateDirect(rest.length).put(rest).flip()));
    }

    /** Puts the start of an event's request into {@code start}, and returns the rest. */
    ByteBuffer write(int event, boolean hanging, ByteBuffer start) {
        digits(event, SEQ, 10);
        // Senders' ids are random, which costs an index more than rising ones do.
        byte[] uid = HexFormat.of().toHexDigits(event * 0x9E3779B97F4A7C15L).getBytes(US_ASCII);
        System.arraycopy(uid, 0, fields, UID, uid.length);
        digits(event % Math.max(1, job.keys()), ACCOUNT, 6);
        digits(hanging ? HANGING_REGION : event % job.routes(), REGION, 5);

        Payload payload = payloads.get(event % payloads.size());
        mac.update(fields);
        byte[] signature = HexFormat.of().formatHex(mac.doFinal(payload.rest())).getBytes(US_ASCII);
        start.clear().put(payload.head()).put(fields);
        start.put(payload.head().length - "\r\n\r\n".length() - signature.length, signature)
                .flip();
        return payload.direct().duplicate();
    }

    /** Reads the number of the event whose body begins at {@code body}. */
    static int number(byte[] bytes, int body) {
        return Wire.number(bytes, body + SEQ);
    }

    private void digits(int value, int at, int width) {
        for (int i = at + width - 1, rest = value; i >= at; i--, rest /= 10) {
            fields[i] = (byte) ('0' + rest % 10);
        }
    }
}
