package io.hermes.runtime.collect.file;

import static java.util.stream.Collectors.toMap;

import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.file.Folder.Entry;
import io.hermes.runtime.collect.file.LineFile.Progress;
import io.hermes.runtime.collect.file.LineFile.Unfinished;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.intake.Cursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One event for each finished line. The positions of all files are one cursor, which the pods share. */
final class LineFeed implements Feed {
    private static final String CURSOR = "lines";
    private static final Duration ABANDONED = Duration.ofMinutes(1);

    private final Folder folder;
    private final Function<String, Optional<String>> cursors;
    private final Clock clock;
    private final Duration settle;
    private final Map<Entry, Trouble> unreadable = new HashMap<>();
    private final List<Entry> unfinished = new ArrayList<>();
    // By the origin of their files.
    private Map<String, LastLine> lastLines = Map.of();
    private List<Entry> exhausted = List.of();

    LineFeed(Folder folder, Function<String, Optional<String>> cursors, Clock clock, Duration settle) {
        this.folder = folder;
        this.cursors = cursors;
        this.clock = clock;
        this.settle = settle;
    }

    @Override
    public Batch poll() throws IOException {
        List<Entry> files = folder.list();
        if (files.equals(exhausted) && unreadable.isEmpty()) {
            return Batch.nothingFor(FileSource.LOOK_EVERY);
        }
        try {
            return read(files);
        } catch (UncheckedIOException rotatedMeanwhile) {
            return Batch.nothingFor(FileSource.LOOK_EVERY);
        }
    }

    private Batch read(List<Entry> files) throws IOException {
        unreadable.clear();
        unfinished.clear();
        exhausted = List.of();
        List<Position> known = Position.read(cursors.apply(CURSOR).orElse(""));
        Map<Long, Position> positions = Rotation.follow(known, files, folder::wants, this::holds);
        // A listing can miss a file that is being renamed or copied, so it counts only if the next one agrees.
        if (!inodes(files).equals(inodes(folder.list()))) {
            return Batch.nothingFor(FileSource.LOOK_EVERY);
        }
        Instant now = clock.instant();
        Map<String, LastLine> waiting = new HashMap<>(lastLines);
        List<Message> lines = vanished(waiting, files, known, positions, now);
        boolean more = false;
        long bytes = 0;
        for (Entry file : files) {
            Position from = positions.get(file.inode());
            if (from != null && !from.gone() && from.offset() < file.size()) {
                LastLine last = waiting.get(from.origin());
                boolean rotated = !folder.wants(file) || (last != null && Rotation.isRotated(file, from, files));
                long finalSize = rotated && last != null && last.isSettled(now) ? last.end() : -1;
                Progress progress =
                        with(file, open -> open.read(from, finalSize, lines)).orElse(null);
                if (progress == null) {
                    continue;
                }
                Position to = progress.reached();
                positions.put(file.inode(), to);
                LastLine seen = waiting.compute(from.origin(), (origin, old) -> remembered(progress.last(), old, now));
                // A last line is looked at again until it is known whether it will settle in a rotated file.
                more |= to.offset() > from.offset() || (seen != null && (rotated || last == null));
                bytes += to.offset() - from.offset();
                if (to.offset() == from.offset()) {
                    if (seen != null) {
                        unfinished.add(file);
                    }
                } else if (to.offset() < file.size() || lines.size() >= Batch.MAX_MESSAGES || bytes > Batch.MAX_BYTES) {
                    // An older file is read to its end before a newer one is begun.
                    break;
                }
            }
        }
        if (!more) {
            exhausted = files;
        }
        lastLines = waiting;
        List<Position> reached = List.copyOf(positions.values());
        return lines.isEmpty() && Set.copyOf(reached).equals(Set.copyOf(known))
                ? Batch.nothingFor(FileSource.LOOK_EVERY)
                : Batch.of(lines, new Cursor(CURSOR, Position.write(reached)));
    }

    private @Nullable LastLine remembered(@Nullable Unfinished seen, @Nullable LastLine old, Instant now) {
        if (seen == null) {
            return null;
        }
        boolean unchanged =
                old != null && Objects.equals(old.message().id(), seen.message().id());
        return new LastLine(
                seen.line(), seen.message(), seen.end(), old != null && unchanged ? old.settledAt() : now.plus(settle));
    }

    /** Takes out of {@code waiting} the lines that have been read since, and gives those that no file holds any more. */
    private List<Message> vanished(
            Map<String, LastLine> waiting,
            List<Entry> files,
            List<Position> known,
            Map<Long, Position> positions,
            Instant now) {
        List<Message> vanished = new ArrayList<>();
        lastLines.forEach((origin, last) -> {
            Position own = positions.values().stream()
                    .filter(one -> one.origin().equals(origin))
                    .findFirst()
                    .orElse(null);
            if (own != null && own.offset() > last.line().offset()) {
                waiting.remove(origin);
            } else if (!isHeld(last, files, positions, position -> position.equals(own))) {
                waiting.remove(origin);
                // A file of which nothing was read cannot be known again, so its copy is read as a new file.
                Predicate<Position> isNew =
                        position -> known.stream().noneMatch(old -> old.origin().equals(position.origin()));
                if (last.line().offset() > 0 || !isHeld(last, files, positions, isNew)) {
                    vanished.add(last.whenItsFileIsGone(now));
                }
            }
        });
        return vanished;
    }

    /** A file that cannot be read is taken to hold the line still. */
    private boolean isHeld(LastLine last, List<Entry> files, Map<Long, Position> positions, Predicate<Position> where) {
        return files.stream().anyMatch(file -> {
            Position position = positions.get(file.inode());
            return position != null
                    && !position.gone()
                    && where.test(position)
                    && with(file, open -> open.holds(last.line())).orElse(true);
        });
    }

    /** A file that cannot be read keeps its own position and takes no other. */
    private boolean holds(Entry file, Position position) {
        return with(file, open -> open.holds(position)).orElse(file.inode() == position.inode());
    }

    private interface Reading<T> {
        T from(LineFile file) throws IOException;
    }

    private <T> Optional<T> with(Entry file, Reading<T> reading) {
        try (var open = new LineFile(file, folder.formatOf(file))) {
            return Optional.of(reading.from(open));
        } catch (NoSuchFileException e) {
            throw new UncheckedIOException(e);
        } catch (IOException e) {
            if (folder.wants(file)) {
                unreadable.put(file, file.unreadable(e));
            }
            return Optional.empty();
        }
    }

    private static Map<Path, Long> inodes(List<Entry> files) {
        return files.stream().collect(toMap(Entry::path, Entry::inode, (first, second) -> second));
    }

    @Override
    public Optional<Trouble> check() {
        return unreadable.values().stream()
                .findFirst()
                .or(
                        () -> unfinished.stream()
                                .filter(file -> file.modified()
                                        .toInstant()
                                        .plus(ABANDONED)
                                        .isBefore(clock.instant()))
                                .findFirst()
                                .map(
                                        file -> new Trouble(
                                                "LineUnfinished",
                                                "The last line of " + file.path()
                                                        + " has no line feed, or has a quoted cell that is not closed, so it has not been taken."
                                                        + " Finish the line, or rename the file; for files that arrive whole, use mode: File.")));
    }
}
