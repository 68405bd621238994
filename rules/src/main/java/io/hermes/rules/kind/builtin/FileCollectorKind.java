package io.hermes.rules.kind.builtin;

import io.hermes.crds.collector.FileCollector;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.kind.PodAccess;
import java.nio.file.FileSystems;
import java.util.Set;

/** Reads files or lines from a folder of the pod. */
public final class FileCollectorKind implements CollectorKind<FileCollector> {
    @Override
    public String name() {
        return "file";
    }

    @Override
    public Class<FileCollector> specClass() {
        return FileCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob), "glob");
        settings.texts(BodyFormat::charset, "charset");
    }

    @Override
    public String summary(String resource, FileCollector settings) {
        return "file " + settings.directory();
    }

    @Override
    public Set<PodAccess> podAccess(FileCollector settings) {
        return Set.of(PodAccess.DISK);
    }
}
