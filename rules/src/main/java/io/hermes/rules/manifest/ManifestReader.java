package io.hermes.rules.manifest;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads the same files again and again, and parses only the resources whose text has changed. One that has not is the very
 * same object each time. It is for one thread.
 */
public final class ManifestReader {
    private ManifestLoader.Known known = new ManifestLoader.Known();

    /** As {@link Manifests#load(List)}. */
    public Manifests load(List<Path> paths) {
        ManifestLoader loader = new ManifestLoader(known);
        paths.forEach(path -> loader.add(path, InputStream.nullInputStream()));
        known = loader.known();
        return loader.result();
    }
}
