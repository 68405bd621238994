package io.hermes.runtime.collect.file;

import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.file.LineDecoder.Line;
import java.time.Instant;

/**
 * A file's last line, which has no line feed yet. It is remembered, since the file may be gone at the next look.
 *
 * @param end the size of the file
 * @param settledAt from when it counts as finished, if its file is rotated and it has not grown
 */
record LastLine(Line line, Message message, long end, Instant settledAt) {
    boolean isSettled(Instant now) {
        return !settledAt.isAfter(now);
    }

    /** A line that was still growing may have been cut, so it is kept and not delivered. */
    Message whenItsFileIsGone(Instant now) {
        return isSettled(now) || message.problem() != null
                ? message
                : message.withProblem(
                        "this line had no line feed and may have been unfinished when its file was removed"
                                + " or truncated; keep a rotated file in the folder for a while, as logrotate's delaycompress does");
    }
}
