package io.hermes.rules.manifest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Finds the files that hold manifests. */
public final class ManifestFiles {
    private static final Pattern NAME = Pattern.compile("(?i).*\\.(ya?ml|json)(\\.gz)?");

    private ManifestFiles() {}

    /**
     * The file itself, or the YAML and JSON files under a folder, sorted. Hidden names are skipped, and with them the
     * second copy of each file that a mounted ConfigMap keeps under {@code ..data}.
     */
    public static List<Path> under(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.equals(path) || !isHidden(folder)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()
                        && !isHidden(file)
                        && NAME.matcher(file.getFileName().toString()).matches()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                return isHidden(file) || e instanceof FileSystemLoopException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, e);
            }
        });
        Collections.sort(files);
        return files;
    }

    /** Says in words why a file could not be read. */
    public static String describe(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        return e instanceof AccessDeniedException
                ? "permission to read it is denied"
                : "it cannot be read: " + e.getMessage();
    }

    /** Opens a file, which may be gzipped. */
    public static InputStream open(Path file) throws IOException {
        return file.toString().endsWith(".gz")
                ? new GZIPInputStream(new ByteArrayInputStream(Files.readAllBytes(file)))
                : Files.newInputStream(file);
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }
}
