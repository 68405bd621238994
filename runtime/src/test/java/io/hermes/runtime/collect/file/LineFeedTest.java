package io.hermes.runtime.collect.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.collector.FileCollector;
import io.hermes.crds.collector.Format;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.MemoryIntake;
import io.hermes.runtime.intake.Cursor;
import io.hermes.testkit.ManualClock;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineFeedTest {
    private static final Duration SETTLE = Duration.ofSeconds(2);

    private final ManualClock clock = new ManualClock(Instant.now());
    private final MemoryIntake intake = new MemoryIntake();

    private @Nullable Format format;
    private @Nullable String charset;

    @TempDir
    Path folder;

    @Test
    void aLineIsTakenOnceItIsFinished() throws Exception {
        Feed feed = open("*.log");
        append("app.log", "one\ntw");
        intake.drain(feed);
        assertThat(intake.texts()).containsExactly("one");

        append("app.log", "o\n");
        intake.drain(feed);

        assertThat(intake.texts()).containsExactly("one", "two");
        assertThat(intake.stored().get(1).headers()).isEqualTo(Map.of("file-name", "app.log", "file-offset", "4"));
    }

    @Test
    void aFileSavedOnWindowsWithNoLastLineFeedReadsLikeAnyOther() throws Exception {
        append("orders.jsonl", "\uFEFF{\"n\":1}\r\n\r\n  \r\n{\"n\":2}");
        restart("*");
        assertThat(intake.stored())
                .map(message -> message.body().payload())
                .containsExactly(Map.of("n", 1L), Map.of("n", 2L));

        append("orders.jsonl", "\r\n{broken\r\n{\"n\":3}\r\n");
        restart("*");

        assertThat(intake.stored())
                .map(message ->
                        message.problem() != null || message.body().problem().isPresent())
                .containsExactly(false, false, true, false);
    }

    @Test
    void aLastLineThatIsNeverFinishedIsReported() throws Exception {
        Feed feed = open("*");
        append("app.log", "one\ntwo");
        intake.drain(feed);
        assertThat(feed.check()).isEmpty();

        clock.advance(Duration.ofMinutes(10));

        assertThat(feed.check()).map(Trouble::reason).contains("LineUnfinished");
    }

    @Test
    void aLineThatIsTooLongIsKeptInPiecesAndBlocksNothing() throws Exception {
        append("app.log", "x".repeat(LineFile.MAX_LINE + 5) + "\n" + "y".repeat(1 << 20) + "\nafter\n");

        restart("*");

        assertThat(intake.texts()).map(String::length).containsExactly(LineFile.MAX_LINE, 5, 1 << 20, 5);
        assertThat(intake.stored()).map(message -> message.problem() != null).containsExactly(true, true, false, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.log", "app.log*"})
    void whatWasWrittenBeforeARenameIsStillRead(String glob) throws Exception {
        append("app.log", "one\n");
        restart(glob);

        append("app.log", "two\n");
        Files.move(folder.resolve("app.log"), folder.resolve("app.log.1"));
        append("app.log", "one\n");
        restart(glob);

        assertThat(intake.texts()).containsExactlyInAnyOrder("one", "two", "one");
    }

    @Test
    void whatWasWrittenBeforeACopyAndTruncationIsReadFromTheCopy() throws Exception {
        append("app.log", "one\n");
        restart("*.log");

        append("app.log", "two\n");
        Files.copy(folder.resolve("app.log"), folder.resolve("app.log.1"));
        Files.writeString(folder.resolve("app.log"), "three\nfour\n");
        restart("*.log");

        assertThat(intake.texts()).containsExactlyInAnyOrder("one", "two", "three", "four");
    }

    @Test
    void aFileThatAnEditorReplacedGoesOnWhereItWas() throws Exception {
        append("app.log", "one\n");
        restart("*");

        append(".app.log.new", "one\ntwo\n");
        Files.move(folder.resolve(".app.log.new"), folder.resolve("app.log"), REPLACE_EXISTING);
        restart("*");

        assertThat(intake.texts()).containsExactly("one", "two");
    }

    @Test
    void equalLinesInOtherFilesAreOtherEvents() throws Exception {
        Feed feed = open("*");
        append("a.log", "ping\nping\n");
        append("b.log", "ping\n");
        intake.drain(feed);
        Files.writeString(folder.resolve("a.log"), "");
        Files.delete(folder.resolve("b.log"));
        intake.drain(feed);

        append("a.log", "ping\n");
        append("c.log", "ping\n");
        intake.drain(feed);

        assertThat(intake.texts()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void threePodsThatRaceAndRestartStoreEachLineOnceAcrossRotations(long seed) throws Exception {
        var random = new Random(seed);
        List<Feed> pods = new ArrayList<>(List.of(open("app.log*"), open("app.log*"), open("app.log*")));
        List<String> written = new ArrayList<>();
        append("app.log", "");
        for (int step = 0; step < 200; step++) {
            int action = random.nextInt(10);
            if (action < 5) {
                written.add("line " + step);
                append("app.log", "line " + step + "\n");
            } else if (action == 5) {
                Files.move(folder.resolve("app.log"), folder.resolve("app.log." + step));
                append("app.log", "");
            } else if (action == 6) {
                pods.set(random.nextInt(3), open("app.log*"));
            } else {
                // Both poll before either stores, and the one that saw less stores last.
                var slow = pods.get(random.nextInt(3)).poll();
                written.add("line " + step);
                append("app.log", "line " + step + "\n");
                intake.store(pods.get(random.nextInt(3)).poll());
                intake.store(slow);
            }
        }
        intake.drain(open("app.log*"));

        assertThat(intake.texts()).containsExactlyInAnyOrderElementsOf(written);
    }

    @ParameterizedTest
    @CsvSource({
        "rename, *.log, true", "rename, app*, true", "renameToDate, app*, true", "copy, *.log, true",
                "copy, app*, true",
        "rename, *.log, false", "copy, *.log, false", "copy, app*, false", "truncate, *.log, false",
                "remove, *.log, false"
    })
    void aLastLineWithoutALineFeedIsTakenWhenItsFileIsRotated(String rotation, String glob, boolean restarted)
            throws Exception {
        for (String before : restarted ? List.of("one\n") : List.of("one\n", "")) {
            var intake = new MemoryIntake();
            folder = Files.createTempDirectory(folder, "logs");
            Path log = folder.resolve("app.log");
            Feed feed = open(glob, intake);
            append("app.log", before + "two");
            intake.drain(feed);
            clock.advance(SETTLE);
            intake.drain(feed);
            assertThat(intake.texts()).doesNotContain("two");

            switch (rotation) {
                case "rename" -> Files.move(log, folder.resolve("app.log.1"));
                case "renameToDate" -> Files.move(log, folder.resolve("app-2027-01-04.log"));
                case "copy" -> Files.copy(log, folder.resolve("app.log.1"));
                case "remove" -> Files.delete(log);
                default -> {}
            }
            Files.writeString(log, "three\n");
            if (restarted) {
                intake.drain(open(glob, intake));
                feed = open(glob, intake);
            }
            intake.drain(feed);
            clock.advance(SETTLE);
            intake.drain(feed);
            intake.forgetIds();
            clock.advance(Duration.ofMinutes(10));
            intake.drain(feed);

            assertThat(intake.stored())
                    .map(FileFeedTest::payloadOrProblem)
                    .containsExactlyInAnyOrderElementsOf(
                            (before + "two\nthree").lines().toList());
            assertThat(feed.check()).isEmpty();
        }
    }

    @Test
    void aWriterMayFinishItsLineInTheRotatedFile() throws Exception {
        Feed feed = open("*.log");
        append("app.log", "tw");
        intake.drain(feed);
        Files.move(folder.resolve("app.log"), folder.resolve("app.log.1"));
        intake.drain(feed);

        append("app.log.1", "o\n");
        clock.advance(SETTLE);
        intake.drain(feed);

        assertThat(intake.texts()).containsExactly("two");
    }

    @Test
    void aLineThatWasStillGrowingWhenItsFileVanishedIsKeptAndNotDelivered() throws Exception {
        Feed feed = open("*");
        append("app.log", "amount=10");
        intake.drain(feed);

        Files.delete(folder.resolve("app.log"));
        intake.drain(feed);

        assertThat(intake.texts()).containsExactly("amount=10");
        assertThat(intake.stored().get(0).problem()).contains("may have been unfinished");
    }

    @Test
    void aQuotedCellMayHoldLineBreaksAndAStrayQuoteSwallowsNothing() throws Exception {
        Feed feed = open("*");
        append("a.csv", "1,5\" disk\n2,\"say \"\"hi\"\"\n");
        intake.drain(feed);
        append("a.csv", "twice\"\r\n3;\"a\nb\"\n");
        intake.drain(feed);

        assertThat(intake.texts()).containsExactly("1,5\" disk", "2,\"say \"\"hi\"\"\ntwice\"", "3;\"a\nb\"");
    }

    // U+0A0A and U+4E0A hold the byte of a line feed.
    @ParameterizedTest
    @CsvSource({
        "UTF-8,true,",
        "UTF-16LE,true,",
        "UTF-16BE,true,GBK",
        "UTF-16LE,false,UTF-16",
        "UTF-16BE,false,",
        "UTF-32LE,true,",
        "GB18030,false,GB18030"
    })
    void linesAndRowsReadTheSameInAnyEncodingAndAcrossRestarts(Charset saved, boolean marked, @Nullable String setting)
            throws Exception {
        String mark = marked ? "\uFEFF" : "";
        charset = setting;
        format = Format.Auto;
        Files.writeString(folder.resolve("a.csv"), mark + "to,note\r\n上海,\"one\ntwo\"\r\n", saved);
        Files.writeString(folder.resolve("b.log"), mark + "to 上海\u0A0A\r\n\r\n{\"n\":1}", saved);
        restart("*");
        Files.writeString(folder.resolve("a.csv"), "北京,\r\nshort\r\n", saved, APPEND);
        restart("*");

        assertThat(intake.stored())
                .map(FileFeedTest::payloadOrProblem)
                .containsExactly(
                        Map.of("to", "上海", "note", "one\ntwo"),
                        "to 上海\u0A0A",
                        Map.of("n", 1L),
                        Map.of("to", "北京", "note", ""),
                        "the row has 1 cells, and the first row names 2; put a cell that holds a comma in quotes");
        assertThat(intake.stored().get(1).body().bytes()).isEqualTo("to 上海\u0A0A".getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "item,price\n\"a;b\",\"1,5\"\n",
                "\nitem;price\r\n\"a;b\";1,5\r\n",
                "item\tprice\na;b\t1,5\n",
                "sep=;\r\n;\r\nitem;price\r\n\"a;b\";1,5\r\n;\r\n"
            })
    void theFirstRowSaysWhatStandsBetweenCells(String csv) throws Exception {
        format = Format.Csv;
        append("export", csv);

        restart("*");

        assertThat(intake.stored())
                .map(FileFeedTest::payloadOrProblem)
                .containsExactly(Map.of("item", "a;b", "price", "1,5"));
    }

    @Test
    void aLineThatDoesNotFitTheCharsetSaysSoAndSpoilsNoOther() throws Exception {
        Files.writeString(folder.resolve("app.log"), "Köln\nBonn\n", ISO_8859_1);

        restart("*");

        assertThat(intake.stored().get(0).problem()).contains("not valid UTF-8", "charset");
        assertThat(intake.stored().get(0).body().bytes()).isEqualTo("Köln".getBytes(ISO_8859_1));
        assertThat(FileFeedTest.payloadOrProblem(intake.stored().get(1))).isEqualTo("Bonn");
    }

    // The first release stopped after the byte 0A, which in UTF-16LE is half a line feed.
    @ParameterizedTest
    @CsvSource({"UTF-8,7", "UTF-16LE,9"})
    void aCursorOfTheFirstReleaseStillHolds(Charset saved, int offset) throws Exception {
        Path log = Files.writeString(folder.resolve("app.log"), "\uFEFFone\ntwo\n", saved);
        var fingerprint = new CRC32();
        fingerprint.update(Files.readAllBytes(log), 0, offset);
        fingerprint.update(Files.readAllBytes(log), 0, offset);
        Object inode = Files.getAttribute(log, "unix:ino");
        String cursor = "%s 0 %s.0 %d %d %d false"
                .formatted(inode, inode, offset, fingerprint.getValue(), "app.log".hashCode());
        intake.store(Batch.of(List.of(), new Cursor("lines", cursor)));

        restart("*");

        assertThat(intake.stored()).map(FileFeedTest::payloadOrProblem).containsExactly("two");
    }

    private void restart(String glob) throws Exception {
        intake.forgetIds();
        intake.drain(open(glob));
    }

    private Feed open(String glob) {
        return open(glob, intake);
    }

    private Feed open(String glob, MemoryIntake intake) {
        var spec = new FileCollector(folder.toString(), glob, FileCollector.Mode.Lines, "2s", format, charset);
        return new FileSource("logs", spec, intake, clock).open();
    }

    private void append(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text, CREATE, APPEND);
    }
}
