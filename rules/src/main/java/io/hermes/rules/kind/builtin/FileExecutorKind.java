package io.hermes.rules.kind.builtin;

import io.hermes.crds.executor.FileExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.PodAccess;
import java.util.Set;

/** Appends a line to a file of the pod. */
public final class FileExecutorKind implements ExecutorKind<FileExecutor> {
    @Override
    public String name() {
        return "file";
    }

    @Override
    public Class<FileExecutor> specClass() {
        return FileExecutor.class;
    }

    @Override
    public String summary(String resource, FileExecutor settings) {
        return "file " + settings.path();
    }

    @Override
    public Set<PodAccess> podAccess(FileExecutor settings) {
        return Set.of(PodAccess.DISK);
    }
}
