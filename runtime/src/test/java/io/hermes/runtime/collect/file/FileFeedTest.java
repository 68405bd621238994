package io.hermes.runtime.collect.file;

import static io.hermes.testkit.Endpoints.eventually;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.collector.FileCollector;
import io.hermes.crds.collector.Format;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.MemoryIntake;
import io.hermes.runtime.collect.poll.PollingCollector;
import io.hermes.testkit.ManualClock;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileFeedTest {
    private static final Duration SETTLE = Duration.ofSeconds(2);

    private final ManualClock clock = new ManualClock();
    private final MemoryIntake intake = new MemoryIntake();

    private @Nullable Format format;
    private @Nullable String charset;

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
        for (String name : List.of(
                ".order",
                "order.tmp",
                "order.TMP",
                "order.part",
                "order~",
                "~$order.xlsx",
                ".~lock.order.ods#",
                "#order#",
                "order.pdf.crdownload",
                "order.download",
                "order._COPYING_",
                "other",
                "order")) {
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

    @ParameterizedTest
    @CsvSource({
        "UTF-8,true,",
        "UTF-16LE,true,",
        "UTF-16BE,true,GBK",
        "UTF-16LE,false,",
        "UTF-32LE,true,",
        "GBK,false,GBK"
    })
    void aFileReadsTheSameInAnyEncoding(Charset saved, boolean marked, @Nullable String setting) throws Exception {
        String mark = marked ? "\uFEFF" : "";
        charset = setting;
        Files.writeString(folder.resolve("a.json"), mark + "{\"to\":\r\n\"北京\"}", saved);
        Files.writeString(folder.resolve("b.txt"), mark + "to 北京", saved);
        settle(source(folder, "{a,b}*").open());
        format = Format.Auto;
        Files.writeString(folder.resolve("c.csv"), mark + "to,note\r\n北京,\"one\ntwo\"\r\n上海,", saved);
        Files.writeString(folder.resolve("d.jsonl"), mark + "{\"to\":\"北京\"}\r\n{\"to\":\"上海\"}", saved);
        settle(source(folder, "{c,d}*").open());

        assertThat(intake.stored())
                .map(FileFeedTest::payloadOrProblem)
                .containsExactly(
                        Map.of("to", "北京"),
                        "to 北京",
                        Map.of("to", "北京", "note", "one\ntwo"),
                        Map.of("to", "上海", "note", ""),
                        Map.of("to", "北京"),
                        Map.of("to", "上海"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orders.jsonl | {"n":1}\\n{"n":2}\\n | UTF-8        | set format: JsonLines or mode: Lines
            orders.json  | {"n":1}\\n{"n":2}\\n | UTF-16       | set format: JsonLines or mode: Lines
            orders.json  | {"to":"Köln"}      | windows-1252 | set the collector's charset
            """)
    void aFileThatCannotBeReadNamesTheRemedy(String name, String text, Charset saved, String remedy) throws Exception {
        Files.writeString(folder.resolve(name), text.translateEscapes(), saved);

        settle(source(folder, "*").open());

        assertThat(intake.stored())
                .singleElement()
                .satisfies(message -> assertThat(problem(message)).contains(remedy));
    }

    @Test
    void withoutAFormatBinaryFilesAndCsvAreOneEventWithTheirOwnBytes() throws Exception {
        byte[] binary = {(byte) 0xFF, (byte) 0xFE, 0, (byte) 0xD8, 1};
        Files.write(folder.resolve("a.bin"), binary);
        byte[] latin = "n\n1\nKöln\n".getBytes(Charset.forName("windows-1252"));
        Files.write(folder.resolve("b.csv"), latin);

        settle(source(folder, "*").open());

        assertThat(intake.stored()).map(Message::body).containsExactly(Body.of(binary, null), Body.of(latin, null));
    }

    static @Nullable String problem(Message message) {
        return message.problem() != null
                ? message.problem()
                : message.body().problem().orElse(null);
    }

    static @Nullable Object payloadOrProblem(Message message) {
        return problem(message) != null ? problem(message) : message.body().payload();
    }

    private void settle(Feed feed) throws Exception {
        intake.drain(feed);
        clock.advance(SETTLE);
        intake.drain(feed);
    }

    private FileSource source(Path directory, String glob) {
        var spec = new FileCollector(directory.toString(), glob, FileCollector.Mode.File, "2s", format, charset);
        return new FileSource("drop", spec, intake, clock);
    }
}
