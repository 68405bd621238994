package io.hermes.connectors.mqtt;

import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * What the next pod must know of a session.
 *
 * @param session the server and the client id, or empty if there has been none
 * @param countsUp whether the server has shown that it does not reuse a packet id at once
 * @param unconfirmed for {@link Redeliveries}
 */
record Position(String session, List<String> filters, boolean countsUp, List<Long> unconfirmed) {
    /** Reads what {@link #text} wrote, or an empty text. */
    static Position parse(String text) {
        // Neither a client id nor a filter holds a line break.
        List<String> lines = Splitter.on('\n').splitToList(text);
        if (lines.size() < 4) {
            return new Position("", List.of(), false, List.of());
        }
        var bytes = ByteBuffer.wrap(Base64.getDecoder().decode(lines.get(1)));
        List<Long> unconfirmed = new ArrayList<>();
        while (bytes.hasRemaining()) {
            unconfirmed.add(bytes.getLong());
        }
        return new Position(
                lines.get(0), lines.subList(3, lines.size()), Boolean.parseBoolean(lines.get(2)), unconfirmed);
    }

    String text() {
        var bytes = ByteBuffer.allocate(unconfirmed.size() * Long.BYTES);
        unconfirmed.forEach(bytes::putLong);
        return session + "\n" + Base64.getEncoder().encodeToString(bytes.array()) + "\n" + countsUp + "\n"
                + String.join("\n", filters);
    }
}
