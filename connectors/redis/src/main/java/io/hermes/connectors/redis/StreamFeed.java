package io.hermes.connectors.redis;

import static io.hermes.connectors.redis.RedisServer.command;
import static java.nio.charset.StandardCharsets.UTF_8;
import static redis.clients.jedis.Protocol.Command.EVAL;
import static redis.clients.jedis.Protocol.Command.XACK;
import static redis.clients.jedis.Protocol.Command.XAUTOCLAIM;
import static redis.clients.jedis.Protocol.Command.XGROUP;
import static redis.clients.jedis.Protocol.Command.XREADGROUP;

import com.google.common.primitives.Ints;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Loss;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Reads a stream in a group. All pods are one consumer, so that none is left behind in the group. Taking over what
 * another pod is still storing does no harm, because an entry's id deduplicates.
 */
final class StreamFeed implements Feed {
    static final Duration WAIT = Duration.ofMillis(250);

    static final String CONSUMER = "hermes";

    private static final String START = "0-0";
    private static final Duration ABANDONED = Duration.ofSeconds(5);

    private static final String CREATE_GROUP = RedisServer.EVEN_WHEN_FULL
            + "return redis.pcall('XGROUP', 'CREATE', KEYS[1], ARGV[1], ARGV[2], 'MKSTREAM')";

    private final Connection redis;
    private final String stream;
    private final String group;
    private final @Nullable String contentType;
    private final CountedReader counted;
    private final List<Loss> losses = new ArrayList<>();
    private boolean joined;
    private long sweptAt;
    private @Nullable String sweepFrom = START;
    // The first sweep takes all that is pending, so that a restart keeps the order.
    private Duration sweepOlderThan = Duration.ZERO;
    private int count = 8;
    private List<StreamEntry> entries = List.of();

    StreamFeed(Connection redis, String stream, String group, @Nullable String contentType) {
        this.redis = redis;
        this.stream = stream;
        this.group = group;
        this.contentType = contentType;
        counted = new CountedReader(redis, stream, group);
    }

    @Override
    public Batch poll() {
        List<Message> messages = read(stream, this::freshAndLost);
        return Batch.of(messages).after(List.copyOf(losses));
    }

    /** Reads without waiting from a stream that only Hermes removes from, as messages of this topic. */
    List<Message> readOwn(String topic) {
        return read(topic, () -> fresh(false));
    }

    /** Reads abandoned entries, or else new ones. */
    private List<Message> read(String topic, Supplier<List<StreamEntry>> fresh) {
        losses.clear();
        join();
        entries = abandoned();
        if (entries.isEmpty()) {
            entries = fresh.get();
        }
        List<Message> messages =
                entries.stream().map(entry -> entry.message(topic, contentType)).toList();
        // Redis limits a read by count alone, so the count follows the sizes that come.
        messages.stream()
                .mapToInt(message -> message.body().bytes().length + 1)
                .max()
                .ifPresent(largest -> count =
                        Ints.constrainToRange(Batch.MAX_BYTES / largest, 1, Math.min(4 * count, Batch.MAX_MESSAGES)));
        return messages;
    }

    private void join() {
        try {
            if (!joined) {
                createGroup();
            }
        } catch (JedisDataException e) {
            if (!String.valueOf(e.getMessage()).startsWith("BUSYGROUP")) {
                throw e;
            }
        }
        joined = true;
    }

    private void createGroup() {
        try {
            redis.executeCommand(command(XGROUP, "CREATE", stream, group, START, "MKSTREAM"));
        } catch (JedisDataException e) {
            // A full Redis says so even if the group exists. Only then is a script needed, which a user may lack.
            if (!RedisServer.isFull(e)) {
                throw e;
            }
            redis.executeCommand(command(EVAL, CREATE_GROUP, 1, stream, group, START));
        }
    }

    private List<StreamEntry> abandoned() {
        if (sweepFrom == null && System.nanoTime() - sweptAt > ABANDONED.toNanos() / 2) {
            sweepFrom = START;
            sweepOlderThan = ABANDONED;
        }
        List<StreamEntry> found = List.of();
        while (sweepFrom != null && found.isEmpty()) {
            List<?> answer = (List<?>) redis.executeCommand(
                    command(XAUTOCLAIM, stream, group, CONSUMER, sweepOlderThan.toMillis(), sweepFrom, "COUNT", count));
            String next = new String((byte[]) answer.get(0), UTF_8);
            sweepFrom = next.equals(START) ? null : next;
            sweptAt = System.nanoTime();
            found = StreamEntry.all(answer.get(1));
            // From 7.0, Redis names the entries that a pod had taken and that were trimmed before it acknowledged them.
            if (answer.size() > 2 && answer.get(2) instanceof List<?> gone && !gone.isEmpty()) {
                losses.add(new Loss(stream, "", new String((byte[]) gone.get(0), UTF_8), gone.size()));
            }
        }
        return found;
    }

    private List<StreamEntry> freshAndLost() {
        Optional<CountedReader.Found> found = counted.read(count);
        found.ifPresent(read -> losses.addAll(read.losses()));
        return found.map(CountedReader.Found::entries).orElseGet(() -> fresh(true));
    }

    private List<StreamEntry> fresh(boolean wait) {
        var read = command(XREADGROUP, "GROUP", group, CONSUMER, "COUNT", count);
        if (wait) {
            read.add("BLOCK").add(WAIT.toMillis());
        }
        List<?> streams =
                (List<?>) redis.executeCommand(read.add("STREAMS").add(stream).add(">"));
        return streams == null ? List.of() : StreamEntry.all(((List<?>) streams.get(0)).get(1));
    }

    /** The ids of the entries that were last read. */
    List<String> ids() {
        return entries.stream().map(StreamEntry::id).toList();
    }

    @Override
    public void acknowledge() {
        if (!entries.isEmpty()) {
            redis.executeCommand(command(XACK, stream, group).addObjects(ids()));
        }
    }

    @Override
    public void close() {
        redis.close();
    }
}
