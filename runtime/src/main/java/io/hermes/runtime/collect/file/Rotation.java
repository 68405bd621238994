package io.hermes.runtime.collect.file;

import io.hermes.runtime.collect.file.Folder.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Works out which of today's files are yesterday's, however they were renamed, copied, truncated or replaced. */
final class Rotation {
    private static final int REMEMBERED = 256;
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("[._-][0-9].*");

    private Rotation() {}

    /**
     * Gives the positions by inode: the files to follow, and then those that are gone, the latest first.
     *
     * @param holds whether a file has the bytes that were read up to a position
     */
    static Map<Long, Position> follow(
            List<Position> known, List<Entry> files, Predicate<Entry> wanted, BiPredicate<Entry, Position> holds) {
        Map<Long, Position> before = new HashMap<>();
        known.forEach(position -> before.put(position.inode(), position));
        Map<Long, Position> after = new LinkedHashMap<>();
        for (Entry file : files) {
            Position old = before.get(file.inode());
            if (old != null && (!old.gone() || old.name() == file.name().hashCode()) && holds.test(file, old)) {
                after.putIfAbsent(file.inode(), old.in(file, old.generation()));
            }
        }
        List<Position> missing = new ArrayList<>(known);
        missing.removeIf(old -> old.gone() || old.offset() == 0 || after.containsKey(old.inode()));
        for (Entry file : files) {
            if (after.containsKey(file.inode())) {
                continue;
            }
            Position old = before.get(file.inode());
            int generation = old == null ? 0 : old.generation() + 1;
            // A file that begins with all that was read of a missing one is its copy.
            Position copied = missing.stream()
                    .filter(position -> holds.test(file, position))
                    .findFirst()
                    .orElse(null);
            if (copied != null) {
                missing.remove(copied);
                after.put(file.inode(), copied.in(file, generation));
            } else if (wanted.test(file)) {
                after.put(file.inode(), Position.start(file, generation));
            }
        }
        known.stream()
                .filter(old -> !after.containsKey(old.inode()))
                .limit(REMEMBERED)
                .toList()
                .forEach(old -> after.put(old.inode(), old.lost()));
        return after;
    }

    /** Whether a file has made way for another: it was seen to be renamed, or is named as app.log.1 is beside app.log. */
    static boolean isRotated(Entry file, Position position, List<Entry> files) {
        String name = file.name();
        return position.renamed()
                || files.stream()
                        .map(Entry::name)
                        .anyMatch(other -> name.startsWith(other)
                                && NUMBER_OR_DATE
                                        .matcher(name.substring(other.length()))
                                        .matches());
    }
}
