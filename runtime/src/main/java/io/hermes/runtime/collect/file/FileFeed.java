package io.hermes.runtime.collect.file;

import com.google.common.hash.Hashing;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.file.Folder.Entry;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.intake.Cursor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;

/** One event for each file that has stopped changing. */
final class FileFeed implements Feed {
    static final int MAX_BYTES = 25 << 20;

    private final Folder folder;
    private final Function<String, Optional<String>> cursors;
    private final Clock clock;
    private final Duration settle;
    private final Map<Entry, Instant> unchangedSince = new HashMap<>();
    private final Map<Entry, Trouble> unreadable = new HashMap<>();
    private final Set<Entry> taken = new HashSet<>();
    private final Queue<Entry> finished = new ArrayDeque<>();

    FileFeed(Folder folder, Function<String, Optional<String>> cursors, Clock clock, Duration settle) {
        this.folder = folder;
        this.cursors = cursors;
        this.clock = clock;
        this.settle = settle;
    }

    @Override
    public Batch poll() throws IOException {
        if (finished.isEmpty()) {
            findFinished();
        }
        List<Message> messages = new ArrayList<>();
        List<Cursor> marks = new ArrayList<>();
        for (long bytes = 0; !finished.isEmpty() && messages.size() < Batch.MAX_MESSAGES && bytes < Batch.MAX_BYTES; ) {
            Entry file = finished.remove();
            Batch one = take(file);
            // Two names of one file are one event.
            if (Collections.disjoint(marks, one.cursors())) {
                messages.addAll(one.messages());
                marks.addAll(one.cursors());
            }
            bytes += file.size();
        }
        return new Batch(messages, marks, finished.isEmpty() ? FileSource.LOOK_EVERY : Duration.ZERO);
    }

    private void findFinished() throws IOException {
        Instant now = clock.instant();
        Set<Entry> present = new HashSet<>();
        for (Entry file : folder.list()) {
            present.add(file);
            // An empty file is one whose writer has not begun.
            if (!taken.contains(file) && file.size() > 0 && folder.wants(file)) {
                Instant since = unchangedSince.computeIfAbsent(file, seen -> now);
                if (!since.plus(settle).isAfter(now)) {
                    finished.add(file);
                }
            }
        }
        taken.retainAll(present);
        unchangedSince.keySet().retainAll(present);
        unreadable.keySet().retainAll(present);
    }

    private Batch take(Entry file) {
        try (InputStream content = Files.newInputStream(file.path())) {
            byte[] bytes = content.readNBytes(file.size() > MAX_BYTES ? 4096 : (int) file.size());
            unreadable.remove(file);
            if (file.equals(Folder.look(file.path()))) {
                taken.add(file);
                return batch(file, bytes);
            }
        } catch (NoSuchFileException gone) {
            // If it was renamed, the next listing has it.
        } catch (IOException e) {
            unreadable.put(file, file.unreadable(e));
        }
        return Batch.of(List.of());
    }

    /** The cursor knows a file that was renamed, and the id one that was copied back or touched. */
    private Batch batch(Entry file, byte[] bytes) {
        String hash = Hashing.sha256().hashBytes(bytes).toString().substring(0, 20);
        Cursor cursor = ReadMarks.of(file, hash);
        if (cursors.apply(cursor.name()).isPresent()) {
            return Batch.of(List.of());
        }
        Message message = Message.of(Body.of(bytes, null))
                .withId(file.name() + "@" + hash)
                .withHeaders(Map.of("file-name", file.name()));
        if (file.size() > MAX_BYTES) {
            return Batch.of(
                    List.of(
                            message.withProblem(
                                    "the file has " + file.size()
                                            + " bytes, and the limit is 25Mi, so only its start is kept; split it, or use mode: Lines")),
                    cursor);
        }
        return Batch.of(folder.formatOf(file).whole(message), cursor);
    }

    @Override
    public Optional<Trouble> check() {
        return unreadable.values().stream().findFirst();
    }
}
