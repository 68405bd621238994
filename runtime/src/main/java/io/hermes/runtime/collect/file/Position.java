package io.hermes.runtime.collect.file;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.hermes.runtime.collect.file.Folder.Entry;
import java.util.List;

/**
 * How far one file has been read.
 *
 * @param generation counts the files that have had this inode, or that it has held since being truncated
 * @param origin names the file in event ids: the inode and generation that it had when first seen
 * @param fingerprint of the bytes before the offset, by which the file is known again
 * @param name a hash of the name that it last had
 * @param gone whether it has left the folder; it is remembered so that its inode's next file gets other ids
 * @param renamed whether it has had another name. Cursors of the first release lack this field, and its pods ignore it.
 */
record Position(
        long inode,
        int generation,
        String origin,
        long offset,
        long fingerprint,
        int name,
        boolean gone,
        boolean renamed) {
    static Position start(Entry file, int generation) {
        String origin = file.inode() + "." + generation;
        return new Position(file.inode(), generation, origin, 0, 0, file.name().hashCode(), false, false);
    }

    /** The same lines, found in this file. */
    Position in(Entry file, int generation) {
        return new Position(
                file.inode(),
                generation,
                origin,
                offset,
                fingerprint,
                file.name().hashCode(),
                false,
                renamed || name != file.name().hashCode());
    }

    Position at(long offset, long fingerprint) {
        return new Position(inode, generation, origin, offset, fingerprint, name, gone, renamed);
    }

    Position lost() {
        return new Position(inode, generation, origin, offset, fingerprint, name, true, renamed);
    }

    static String write(List<Position> positions) {
        return positions.stream()
                .map(p -> p.inode + " " + p.generation + " " + p.origin + " " + p.offset + " " + p.fingerprint + " "
                        + p.name + " " + p.gone + (p.renamed ? " renamed" : ""))
                .collect(joining("\n"));
    }

    static List<Position> read(String cursor) {
        return cursor.lines()
                .map(Splitter.on(' ')::splitToList)
                .map(fields -> new Position(
                        Long.parseLong(fields.get(0)),
                        Integer.parseInt(fields.get(1)),
                        fields.get(2),
                        Long.parseLong(fields.get(3)),
                        Long.parseLong(fields.get(4)),
                        Integer.parseInt(fields.get(5)),
                        Boolean.parseBoolean(fields.get(6)),
                        fields.size() > 7))
                .toList();
    }
}
