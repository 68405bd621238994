package io.hermes.connectors.redis;

import static io.hermes.connectors.redis.RedisServer.command;
import static redis.clients.jedis.Protocol.Command.BLMOVE;
import static redis.clients.jedis.Protocol.Command.EVAL;

import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Reads a list through a stream beside it. An element has no id, and one that is popped is gone; moved to a stream, it
 * has an id and stays until it is stored.
 */
final class ListFeed implements Feed {
    private static final String GROUP = "hermes";

    // Each element is added before it is removed, because a script that fails is not rolled back.
    private static final String MOVE = RedisServer.EVEN_WHEN_FULL + """
            local count, bytes = 0, 0
            while count < tonumber(ARGV[1]) and bytes < tonumber(ARGV[2]) do
              local element = redis.call('LINDEX', KEYS[2], -1)
              if not element then break end
              redis.call('XADD', KEYS[1], '*', 'body', element)
              redis.call('LTRIM', KEYS[2], 0, -2)
              count, bytes = count + 1, bytes + #element
            end
            return count""";

    private static final String REMOVE = """
            redis.call('XACK', KEYS[1], ARGV[1], unpack(ARGV, 2))
            return redis.call('XDEL', KEYS[1], unpack(ARGV, 2))""";

    private final Connection redis;
    private final String list;
    private final String stream;
    private final StreamFeed moved;

    ListFeed(Connection redis, String list, @Nullable String contentType) {
        this.redis = redis;
        this.list = list;
        stream = list + ":hermes";
        moved = new StreamFeed(redis, stream, GROUP, contentType);
    }

    @Override
    public Batch poll() {
        List<Message> messages = moved.readOwn(list);
        if (!messages.isEmpty()) {
            return Batch.of(messages);
        }
        try {
            return Batch.of(awaitElement() ? move() : List.of());
        } catch (JedisDataException e) {
            if (!RedisServer.isFull(e)) {
                throw e;
            }
            // A full Redis refuses the command that waits.
            messages = move();
            return messages.isEmpty() ? Batch.nothingFor(StreamFeed.WAIT) : Batch.of(messages);
        }
    }

    private List<Message> move() {
        redis.executeCommand(command(EVAL, MOVE, 2, stream, list, Batch.MAX_MESSAGES, Batch.MAX_BYTES));
        return moved.readOwn(list);
    }

    /** Moving the last element to where it is changes nothing, and waits for there to be one. */
    private boolean awaitElement() {
        double seconds = StreamFeed.WAIT.toMillis() / 1000.0;
        return redis.executeCommand(command(BLMOVE, list, list, "RIGHT", "RIGHT", seconds)) != null;
    }

    @Override
    public void acknowledge() {
        redis.executeCommand(command(EVAL, REMOVE, 1, stream, GROUP).addObjects(moved.ids()));
    }

    @Override
    public void close() {
        moved.close();
    }
}
