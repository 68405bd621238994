package io.hermes.runtime.collect.file;

import io.hermes.crds.Durations;
import io.hermes.crds.collector.FileCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.intake.Intake;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** A folder of files. Hermes only reads it: what has been read is kept in the store. */
public final class FileSource implements Source {
    static final Duration LOOK_EVERY = Duration.ofMillis(250);

    private final FileCollector spec;
    private final Folder folder;
    private final Function<String, Optional<String>> cursors;
    private final Clock clock;

    public FileSource(String name, FileCollector spec, Intake intake, Clock clock) {
        this.spec = spec;
        this.clock = clock;
        folder = new Folder(spec);
        cursors = cursor -> intake.cursor(name, cursor);
    }

    @Override
    public Feed open() {
        return switch (spec.mode()) {
            case File -> new FileFeed(folder, cursors, clock, Durations.parse(spec.settle()));
            case Lines -> new LineFeed(folder, cursors, clock, Durations.parse(spec.settle()));
        };
    }

    @Override
    public Trouble explain(Exception failure) {
        return new Trouble(
                "FolderUnreadable",
                "Cannot read the folder " + spec.directory() + " (" + failure
                        + "). Check that it exists; in a cluster, mount it through the runtime's podTemplate.");
    }
}
