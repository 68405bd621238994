package io.hermes.spool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
    private static final String FIXTURE = "1798761600000-5eedf00dcafe0001.v1.spool";

    @TempDir
    Path folder;

    private final List<Damage> damages = new ArrayList<>();
    private Spool spool;

    @BeforeEach
    void open() throws IOException {
        spool = Spool.open(folder, 64 << 20);
    }

    @AfterEach
    void close() {
        spool.close();
    }

    @Test
    void handsOverRecordsInOrderAcrossFilesInBoundedBatches() throws IOException {
        List<String> sent =
                IntStream.range(0, 2000).mapToObj(i -> i + "x".repeat(i * 10)).toList();
        CompletableFuture.allOf(
                        sent.stream().map(text -> spool.append(records(text))).toArray(CompletableFuture[]::new))
                .join();
        assertThat(folder.toFile().list()).hasSizeGreaterThan(1);

        List<String> taken = new ArrayList<>();
        long count = spool.drain(
                100,
                batch -> {
                    assertThat(batch).hasSizeBetween(1, 100);
                    assertThat(batch.stream().mapToInt(record -> record.length).sum())
                            .isLessThanOrEqualTo(1_000_000);
                    taken.addAll(texts(batch));
                },
                damages::add);

        assertThat(count).isEqualTo(2000);
        assertThat(taken).isEqualTo(sent);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailingTakerKeepsTheRestAndLeavesNoTrailOfFiles() throws IOException {
        spool.append(records("a", "b")).join();
        for (int i = 0; i < 5; i++) {
            assertThatThrownBy(() -> spool.drain(
                            1,
                            batch -> {
                                if (texts(batch).contains("b")) {
                                    throw new IOException("down");
                                }
                            },
                            damages::add))
                    .hasMessage("down");
            spool.append(records("c" + i)).join();
        }

        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(drain(spool)).containsExactly("b", "c0", "c1", "c2", "c3", "c4");
    }

    @Test
    void refusesAWholeAppendAtTheLimitUntilAnyoneDrains() throws IOException {
        try (Spool small = Spool.open(folder, 100)) {
            spool.append(records("x".repeat(50))).join();

            assertThatThrownBy(() -> small.append(records("fits", "does not")).join())
                    .hasCauseInstanceOf(SpoolFullException.class)
                    .hasMessageContaining("holds 66 of at most 100 bytes");
            assertThat(drain(spool)).hasSize(1);
            small.append(records("fits", "does now")).join();
            assertThat(small.size()).isEqualTo(44);
        }
    }

    @Test
    void aLiveWriterKeepsItsFileFromOtherSpoolsAndProcesses() throws IOException {
        spool.append(records("mine")).join();
        try (Spool neighbour = Spool.open(folder, 100);
                WriterProcess other = new WriterProcess(folder, "unlimited")) {
            assertThat(drain(neighbour)).isEmpty();
            assertThat(other.ask("drain")).isEqualTo("0");

            spool.close();
            assertThat(drain(neighbour)).containsExactly("mine");
        }
    }

    @Test
    void drainsWhatAKilledProcessHadSynced() throws IOException {
        try (WriterProcess other = new WriterProcess(folder, "unlimited")) {
            assertThat(other.ask("theirs")).isEqualTo("synced");
            assertThat(drain(spool)).isEmpty();
        }
        assertThat(drain(spool)).containsExactly("theirs");
    }

    @Test
    void aWriteThatTheDiskRefusesFailsAloneAndLeavesNoDamage() throws IOException {
        try (WriterProcess other = new WriterProcess(folder, "4")) {
            assertThat(other.ask("before")).isEqualTo("synced");
            assertThat(other.ask("x".repeat(10_000))).startsWith("Cannot write to the spool");
            assertThat(other.ask("x".repeat(10_000))).startsWith("Cannot write to the spool");
            assertThat(other.ask("after")).isEqualTo("synced");
        }
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(drain(spool)).containsExactly("before", "after");
        assertThat(damages).isEmpty();
    }

    @Test
    void readsAFileOfVersionOne() throws IOException {
        Files.write(folder.resolve(FIXTURE), fixture());

        assertThat(drain(spool)).containsExactly("first", "", "третий");
        assertThat(damages).isEmpty();
    }

    @Test
    void setsDamagedBytesAsideAndReportsThemOnce() throws IOException {
        byte[] file = fixture();
        file[Frames.OVERHEAD] = 'F';
        Files.write(folder.resolve(FIXTURE), file);

        assertThat(drain(spool)).containsExactly("", "третий");
        assertThat(drain(spool)).isEmpty();
        assertThat(damages).hasSize(1);
        assertThat(Files.readAllBytes(damages.get(0).keptAt())).hasSize(21).endsWith("First".getBytes(UTF_8));
    }

    @Test
    void leavesFilesOfOtherVersionsAlone() throws IOException {
        Path newer = Files.write(folder.resolve(FIXTURE.replace("v1", "v2")), fixture());

        assertThat(drain(spool)).isEmpty();
        assertThat(newer).exists();
    }

    @Test
    void closingFinishesEarlierAppendsAndRefusesLaterOnes() {
        CompletableFuture<Void> earlier = spool.append(records("a"));
        spool.close();

        assertThat(earlier).isCompleted();
        assertThatThrownBy(() -> spool.append(records("b")).join()).hasMessageContaining("is closed");
    }

    private List<String> drain(Spool from) throws IOException {
        List<String> taken = new ArrayList<>();
        from.drain(10, batch -> taken.addAll(texts(batch)), damages::add);
        return taken;
    }

    private static byte[] fixture() throws IOException {
        try (InputStream in = SpoolTest.class.getResourceAsStream("/v1/" + FIXTURE)) {
            return in.readAllBytes();
        }
    }

    private static List<byte[]> records(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }

    private static List<String> texts(List<byte[]> records) {
        return records.stream().map(record -> new String(record, UTF_8)).toList();
    }
}
