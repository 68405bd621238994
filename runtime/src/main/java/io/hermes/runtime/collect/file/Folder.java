package io.hermes.runtime.collect.file;

import static java.util.Objects.requireNonNull;

import io.hermes.crds.collector.FileCollector;
import io.hermes.crds.report.Trouble;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The watched folder. It is listed, not subscribed to, because network volumes send no notifications. */
final class Folder {
    // What editors, Office, browsers, download and upload tools, and Windows itself leave beside finished files.
    private static final Pattern UNFINISHED = Pattern.compile(
            "(?is)(\\.|~\\$).*|.*~|#.*#|thumbs\\.db|desktop\\.ini"
                    + "|.*\\.(tmp|temp|swp|part|partial|filepart|crdownload|crswap|download|opdownload|!qb|!ut|_copying_|inprogress|uploading)");

    // Where the operator mounts them, and where a process's open files show.
    private static final List<String> OWN_CREDENTIALS =
            List.of("/run/hermes/kubernetes", "/run/hermes/tokens", "/run/hermes/database", "/proc");

    /** A file as it was when listed. */
    record Entry(Path path, long inode, long size, FileTime modified) {
        String name() {
            return String.valueOf(path.getFileName());
        }

        Trouble unreadable(IOException cause) {
            return new Trouble("FileUnreadable", "Cannot read " + path + " (" + cause + "). Check its permissions.");
        }
    }

    private final FileCollector spec;
    private final Path directory;
    private final PathMatcher glob;

    Folder(FileCollector spec) {
        this.spec = spec;
        directory = Path.of(spec.directory());
        glob = directory.getFileSystem().getPathMatcher("glob:" + spec.glob());
    }

    /** Whether the file is one that the collector was asked to read. */
    boolean wants(Entry file) {
        return glob.matches(file.path().getFileName())
                && !UNFINISHED.matcher(file.name()).matches();
    }

    FileFormat formatOf(Entry file) {
        return new FileFormat(file.name(), spec.format(), spec.charset());
    }

    /** Every file, wanted or not, with the oldest first. */
    List<Entry> list() throws IOException {
        if (holdsOwnCredentials(directory.toRealPath())) {
            throw new IOException("it holds Hermes's own credentials, which no collector may read");
        }
        List<Entry> files = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory)) {
            for (Path path : paths) {
                Entry file = look(path);
                if (file != null) {
                    files.add(file);
                }
            }
        }
        files.sort(Comparator.comparing(Entry::modified).thenComparing(Entry::path));
        return files;
    }

    static boolean holdsOwnCredentials(Path real) {
        return OWN_CREDENTIALS.stream().anyMatch(real::startsWith);
    }

    /** The file that is at this path now, if any. */
    static @Nullable Entry look(Path path) throws IOException {
        try {
            Map<String, Object> found = Files.readAttributes(path, "unix:isRegularFile,ino,size,lastModifiedTime");
            return Boolean.TRUE.equals(found.get("isRegularFile"))
                    ? new Entry(
                            path,
                            (Long) requireNonNull(found.get("ino")),
                            (Long) requireNonNull(found.get("size")),
                            (FileTime) requireNonNull(found.get("lastModifiedTime")))
                    : null;
        } catch (NoSuchFileException gone) {
            return null;
        }
    }
}
