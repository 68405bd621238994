package io.hermes.runtime.collect.file;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.collector.FileCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.MemoryIntake;
import io.hermes.runtime.collect.poll.PollingCollector;
import io.hermes.testkit.ManualClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFeedTest {
    private static final Duration SETTLE = Duration.ofSeconds(2);

    private final ManualClock clock = new ManualClock();
    private final MemoryIntake intake = new MemoryIntake();

    @TempDir
    Path folder;

    @Test
    void aFileIsTakenOnlyOnceItHasStoppedGrowing() throws Exception {
        Feed feed = source(folder, "*").open();
        Path file = Files.writeString(folder.resolve("order.json"), "{\"n\":");
        intake.drain(feed);
        clock.advance(SETTLE);
        Files.writeString(file, "1}", APPEND);
        intake.drain(feed);
        assertThat(intake.stored()).isEmpty();

        settle(feed);

        assertThat(intake.stored()).singleElement().satisfies(message -> {
            assertThat(message.body().payload()).isEqualTo(Map.of("n", 1L));
            assertThat(message.headers()).containsEntry("file-name", "order.json");
        });
    }

    @Test
    void hiddenTemporaryEmptyAndUnmatchedFilesAreLeftAlone() throws Exception {
        for (String name : List.of(".order", "order.tmp", "order.part", "order~", "other", "order")) {
            Files.writeString(folder.resolve(name), name);
        }
        Files.createFile(folder.resolve("order.empty"));
        Files.createDirectory(folder.resolve("orders"));

        settle(source(folder, "*order*").open());

        assertThat(intake.texts()).containsExactly("order");
    }

    @Test
    void aFileIsReadOnceAcrossRenameAndRestartEvenWhenItsIdHasExpired() throws Exception {
        Path file = Files.writeString(folder.resolve("a"), "one");
        settle(source(folder, "*").open());

        intake.forgetIds();
        Files.move(file, folder.resolve("a.1"));
        Files.writeString(file, "two");
        settle(source(folder, "*").open());

        assertThat(intake.texts()).containsExactly("one", "two");
    }

    @Test
    void touchingAFileMakesNoEventButAnotherWithEqualContentDoes() throws Exception {
        Feed feed = source(folder, "*").open();
        Path file = Files.writeString(folder.resolve("a"), "ping");
        settle(feed);

        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        Files.writeString(folder.resolve("b"), "ping");
        settle(feed);

        assertThat(intake.stored())
                .map(message -> message.headers().get("file-name"))
                .containsExactly("a", "b");
    }

    @Test
    void aFileThatIsTooLargeIsUndecodableAndSaysSo() throws Exception {
        Files.write(folder.resolve("dump"), new byte[FileFeed.MAX_BYTES + 1]);

        settle(source(folder, "*").open());

        assertThat(intake.stored().get(0).problem()).contains("26214401 bytes", "25Mi");
    }

    @Test
    void aMissingFolderIsTroubleUntilItAppears() throws Exception {
        Path later = folder.resolve("later");
        try (var collector = new PollingCollector("drop", source(later, "*"), intake, Clock.systemUTC())) {
            collector.start();
            eventually().until(() -> collector.trouble().map(Trouble::reason), Optional.of("FolderUnreadable")::equals);

            Files.createDirectory(later);

            eventually().until(() -> collector.trouble().isEmpty());
        }
    }

    private void settle(Feed feed) throws Exception {
        intake.drain(feed);
        clock.advance(SETTLE);
        intake.drain(feed);
    }

    private FileSource source(Path directory, String glob) {
        var spec = new FileCollector(directory.toString(), glob, FileCollector.Mode.File, "2s");
        return new FileSource("drop", spec, intake, clock);
    }
}
