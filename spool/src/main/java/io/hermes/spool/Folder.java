package io.hermes.spool;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a spool, named {@code <creation time>-<marker>.v1.spool}. Other versions are left alone. */
final class Folder {
    private static final Pattern NAME = Pattern.compile("\\d{13}-[0-9a-f]{16}\\.v1\\.spool");
    private static final Pattern DAMAGED = Pattern.compile(NAME + "\\.\\d+\\.damaged");

    private final Path path;
    private final SecureRandom random = new SecureRandom();
    private final AtomicLong lastStamp = new AtomicLong();

    Folder(Path path) throws IOException {
        Files.createDirectories(path);
        this.path = path.toRealPath();
        if (!Files.isWritable(this.path)) {
            throw new IOException("The spool folder " + path + " is not writable");
        }
    }

    static long marker(Path file) {
        String name = file.getFileName().toString();
        return HexFormat.fromHexDigitsToLong(name, name.indexOf('-') + 1, name.indexOf('.'));
    }

    static Instant begunAt(Path file) {
        String name = file.getFileName().toString();
        return Instant.ofEpochMilli(Long.parseLong(name, 0, name.indexOf('-'), 10));
    }

    Path path() {
        return path;
    }

    Path newFile() {
        long stamp = lastStamp.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
        return path.resolve(String.format(Locale.ROOT, "%013d-%016x.v1.spool", stamp, random.nextLong()));
    }

    /** Lists the spool's files, oldest first. */
    List<Path> files() throws IOException {
        return list(NAME);
    }

    List<Path> damagedPieces() throws IOException {
        return list(DAMAGED);
    }

    private List<Path> list(Pattern name) throws IOException {
        try (Stream<Path> all = Files.list(path)) {
            return all.filter(
                            file -> name.matcher(file.getFileName().toString()).matches())
                    .sorted()
                    .toList();
        }
    }

    long size() throws IOException {
        // File.length() is 0 for a file that was drained meanwhile.
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    Damage setAside(Path file, Frames.Gap gap) throws IOException {
        Path copy = path.resolve(file.getFileName() + "." + gap.offset() + ".damaged");
        Files.write(copy, gap.bytes(), CREATE, WRITE, SYNC);
        sync();
        return new Damage(copy, gap.bytes().length);
    }

    /** Makes new names survive a power cut. Windows has no such call. */
    void sync() throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel directory = FileChannel.open(path, READ)) {
                directory.force(true);
            }
        }
    }
}
