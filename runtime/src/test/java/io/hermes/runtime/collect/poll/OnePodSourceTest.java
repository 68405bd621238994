package io.hermes.runtime.collect.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.report.Trouble;
import io.hermes.runtime.store.SourceLeases;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.ManualClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnePodSourceTest {
    private final ManualClock clock = new ManualClock();
    private final List<String> happened = new ArrayList<>();

    @AutoClose
    private Database database;

    @BeforeEach
    void open(@TempDir Path folder) {
        database = Database.sqlite(folder.resolve("hermes.db"));
        database.migrate();
    }

    @Test
    void aPodKeepsItsTurnWhileItPollsAndGivesWayWhenItIsStuck() throws Exception {
        Feed first = pod("first").open();
        Feed second = pod("second").open();
        for (int i = 0; i < 10; i++) {
            first.poll();
            second.poll();
            clock.advance(Duration.ofSeconds(4));
        }
        assertThat(happened).containsExactly("first opens");

        clock.advance(SourceLeases.LASTS);
        second.poll();
        first.poll();
        second.close();
        first.poll();

        assertThat(happened)
                .containsExactly("first opens", "second opens", "first closes", "second closes", "first opens");
    }

    @Test
    void aPodThatFailedSaysSoUntilAnotherHasKeptTheLeaseForAWhile() throws Exception {
        Source failed = pod("failed");
        Trouble trouble = failed.explain(new IOException("no answer"));
        Feed other = pod("other").open();
        other.poll();

        Feed waiting = failed.open();
        waiting.poll();
        assertThat(waiting.check()).contains(trouble);

        clock.advance(SourceLeases.LASTS);
        other.poll();
        waiting.poll();
        assertThat(waiting.check()).isEmpty();
    }

    private Source pod(String name) {
        var source = new LeasedSource() {
            @Override
            public Feed open(SourceLease lease) {
                happened.add(name + " opens");
                return new Feed() {
                    @Override
                    public Batch poll() {
                        return Batch.nothingFor(Duration.ZERO);
                    }

                    @Override
                    public void close() {
                        happened.add(name + " closes");
                    }
                };
            }

            @Override
            public Trouble explain(Exception failure) {
                return new Trouble("Unreachable", failure.getMessage());
            }
        };
        return new OnePodSource("it", source, new SourceLeases(database, clock), clock);
    }
}
