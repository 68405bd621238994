package io.hermes.connectors.redis;

import static io.hermes.connectors.redis.RedisServer.command;
import static java.nio.charset.StandardCharsets.UTF_8;
import static redis.clients.jedis.Protocol.Command.EVAL;
import static redis.clients.jedis.Protocol.Command.XREAD;

import io.hermes.runtime.collect.poll.Loss;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Reads a group's new entries, and counts those that were trimmed away before them: the entries ever added, less those
 * that the group has read, less those that wait. One script does both, so that no trim falls between them.
 */
final class CountedReader {
    private static final Logger LOG = LoggerFactory.getLogger(CountedReader.class);

    // A new loss is only reported. The next call, which follows the stored alert, reads on and so wipes its trace.
    private static final String READ = """
            local stream, group, consumer, count, reported = KEYS[1], unpack(ARGV)
            local function fields(list)
              local map = {}
              for i = 1, #list, 2 do map[list[i]] = list[i + 1] end
              return map
            end
            local function position()
              for _, found in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
                found = fields(found)
                if found.name == group then return found['last-delivered-id'], found['entries-read'] end
              end
              error('NOGROUP the group is gone')
            end
            local info = fields(redis.call('XINFO', 'STREAM', stream))
            if not info['entries-added'] then return false end
            local last, read = position()
            local passed, lost = nil, 0
            if last == info['last-generated-id'] then
              passed = info['entries-added']
            elseif #redis.call('XRANGE', stream, '-', last, 'COUNT', 1) == 0 then
              passed = info['entries-added'] - info.length
            end
            if passed and read and passed > read then
              lost = passed - read
              if last ~= reported then return {last, lost, {}} end
            end
            if passed and passed ~= read then
              redis.call('XGROUP', 'SETID', stream, group, last, 'ENTRIESREAD', passed)
            end
            local answer = redis.call('XREADGROUP', 'GROUP', group, consumer, 'COUNT', count, 'STREAMS', stream, '>')
            if not answer then return {last, lost, {}} end
            -- Redis 7.0 gives this count to its replicas and its append-only file only when it is set.
            local reached, total = position()
            redis.call('XGROUP', 'SETID', stream, group, reached, 'ENTRIESREAD', total or -1)
            return {last, lost, answer[1][2]}""";

    record Found(List<StreamEntry> entries, List<Loss> losses) {}

    private final Connection redis;
    private final String stream;
    private final String group;
    private boolean possible = true;
    private String reportedAt = "";
    private long reported;

    CountedReader(Connection redis, String stream, String group) {
        this.redis = redis;
        this.stream = stream;
        this.group = group;
    }

    /** Waits briefly if nothing is new. Gives nothing where Redis is older than 7, or the user lacks a command. */
    Optional<Found> read(int count) {
        try {
            List<?> answer = possible
                    ? (List<?>) redis.executeCommand(
                            command(EVAL, READ, 1, stream, group, StreamFeed.CONSUMER, count, reportedAt))
                    : null;
            return answer == null ? giveUp("Redis is older than 7.0") : Optional.of(found(answer));
        } catch (JedisDataException e) {
            String refusal = String.valueOf(e.getMessage());
            if (refusal.matches("(?s).*(NOPERM|can't run this command|no permissions|unknown command).*")) {
                return giveUp(refusal);
            }
            throw e;
        }
    }

    private Found found(List<?> answer) {
        String last = new String((byte[]) answer.get(0), UTF_8);
        long lost = (Long) answer.get(1);
        boolean known = last.equals(reportedAt);
        long more = known ? lost - reported : lost;
        reportedAt = lost > 0 && !known ? last : "";
        reported = lost;
        List<StreamEntry> entries = StreamEntry.all(answer.get(2));
        if (entries.isEmpty() && lost == 0) {
            redis.executeCommand(
                    command(XREAD, "COUNT", 1, "BLOCK", StreamFeed.WAIT.toMillis(), "STREAMS", stream, last));
        }
        return new Found(entries, more > 0 ? List.of(new Loss(stream, "", last, more)) : List.of());
    }

    private Optional<Found> giveUp(String why) {
        if (possible) {
            LOG.warn("Entries that are trimmed from {} before they are read will raise no alert: {}", stream, why);
        }
        possible = false;
        return Optional.empty();
    }
}
