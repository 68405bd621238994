package io.hermes.runtime.execute.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.hermes.rules.engine.CallResult;
import io.hermes.runtime.execute.AnswerRoom;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** What one run of a script writes. A large answer stays in its pipe, which holds the script, until there is memory for it. */
final class ScriptOutput {
    static final int MAX_BYTES = CallResult.LARGEST_ANSWER;

    private static final int ERROR_PIECE = 16 << 10;
    private static final long LAST_OUTPUT_SECONDS = 2;

    private final AnswerRoom room;
    private final ByteArrayOutputStream answer = new ByteArrayOutputStream();
    private final CountDownLatch ended = new CountDownLatch(2);
    private volatile String errors = "";
    private volatile boolean errorsFlood;
    private volatile boolean waitsForRoom;

    ScriptOutput(AnswerRoom room) {
        this.room = room;
    }

    boolean readAnswer(InputStream pipe) throws IOException, InterruptedException, ExecutionException {
        try (pipe) {
            answer.writeBytes(pipe.readNBytes(AnswerRoom.SMALL_BYTES + 1));
            if (answer.size() > AnswerRoom.SMALL_BYTES) {
                waitsForRoom = true;
                room.forLargeAnswer().get();
                waitsForRoom = false;
                answer.writeBytes(pipe.readNBytes(MAX_BYTES + 1 - answer.size()));
            }
            return true;
        } finally {
            ended.countDown();
        }
    }

    /** Only people read these, and only at their two ends, so the middle is just counted. */
    boolean readErrors(InputStream pipe) throws IOException {
        try (pipe) {
            byte[] start = pipe.readNBytes(ERROR_PIECE);
            byte[] previous = new byte[0];
            byte[] last = pipe.readNBytes(ERROR_PIECE);
            int length = start.length + last.length;
            while (last.length == ERROR_PIECE && length <= MAX_BYTES) {
                previous = last;
                last = pipe.readNBytes(Math.min(ERROR_PIECE, MAX_BYTES + 1 - length));
                length += last.length;
            }
            errors = new String(Bytes.concat(start, previous, last), UTF_8);
            errorsFlood = length > MAX_BYTES;
            return true;
        } finally {
            ended.countDown();
        }
    }

    /** Call it once the script has ended. It is false if another process keeps a pipe open. */
    boolean awaitEnd() throws InterruptedException {
        boolean waited;
        do {
            waited = waitsForRoom;
            if (ended.await(LAST_OUTPUT_SECONDS, TimeUnit.SECONDS)) {
                return true;
            }
        } while (waited || waitsForRoom);
        return false;
    }

    boolean waitsForRoom() {
        return waitsForRoom;
    }

    boolean floods() {
        return errorsFlood || answer.size() > MAX_BYTES;
    }

    byte[] answer() {
        return answer.toByteArray();
    }

    String errors() {
        return errors;
    }
}
