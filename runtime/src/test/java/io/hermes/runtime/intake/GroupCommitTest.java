package io.hermes.runtime.intake;

import static io.hermes.runtime.store.Fixtures.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.EventStatus;
import io.hermes.rules.event.Body;
import io.hermes.runtime.store.Counters;
import io.hermes.runtime.store.Deliveries;
import io.hermes.runtime.store.Entry;
import io.hermes.runtime.store.EventLog;
import io.hermes.runtime.store.Fixtures;
import io.hermes.runtime.store.Handover;
import io.hermes.runtime.store.Placed;
import io.hermes.runtime.store.sql.Database;
import io.hermes.testkit.Link;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Postgres;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GroupCommitTest {
    private static final Duration PATIENT = Duration.ofMinutes(1);

    private final ManualClock clock = new ManualClock();
    private final List<Placed.Repeat> reported = new CopyOnWriteArrayList<>();

    @AutoClose
    private Link link;

    @AutoClose
    private Database database;

    @AutoClose
    private GroupCommit commits;

    @BeforeEach
    void connect() throws IOException {
        link = new Link(Postgres.shared().port());
        String url =
                Postgres.shared().newDatabase().replace(":" + Postgres.shared().port(), ":" + link.port());
        database = Database.postgres(() -> url);
        database.migrate();
        commits =
                new GroupCommit(new EventLog(database, clock, Handover.NONE), (event, repeat) -> reported.add(repeat));
    }

    @Test
    void anEventThatTheDatabaseRefusesIsUndecodableAndCostsNoOther() {
        List<Entry> entries = Stream.of("a", "nul\0", "c")
                .map(id -> entry(id, clock.instant()))
                .toList();

        List<GroupCommit.Stored> stored =
                commits.submit(entries, List.of(), PATIENT).join();

        assertThat(stored).extracting(one -> one.refusal().isEmpty()).containsExactly(true, false, true);
        assertThat(new Counters(database).events())
                .containsEntry(EventStatus.PENDING, 2L)
                .containsEntry(EventStatus.UNDECODABLE, 1L);
    }

    @Test
    void aCommitWhoseAnswerIsLostIsAcceptedAndStoredOnce() {
        Entry entry = entry("a", clock.instant());
        var lost = new AtomicBoolean();
        link.loseAnswer(answer -> answer.contains("COMMIT") && !lost.getAndSet(true));

        List<GroupCommit.Stored> stored =
                commits.submit(List.of(entry), List.of(), PATIENT).join();

        assertThat(lost).isTrue();
        assertThat(stored).containsExactly(new GroupCommit.Stored(entry.ref(), Placed.Repeat.NONE, false, ""));
        assertThat(new Deliveries(database, clock).ofEvents(List.of(entry.ref())))
                .extracting(Delivery::task)
                .containsExactly(Fixtures.SHIP);
    }

    @Test
    void aRepeatWhoseCommitWasLateIsCountedOnce() {
        Entry first = entry("a", clock.instant());
        commits.submit(List.of(first), List.of(), PATIENT).join();
        List<Entry> repeat = List.of(entry(
                first.event().withContent(Map.of(), Map.of(), Body.text("other"), null), UnaryOperator.identity()));
        link.freeze();
        assertThatThrownBy(commits.submit(repeat, List.of(), Duration.ofMillis(300))::join)
                .hasCauseInstanceOf(StoreUnavailableException.class);
        link.thaw();

        commits.submit(repeat, List.of(), PATIENT).join();

        assertThat(reported).containsExactly(Placed.Repeat.KEPT);
    }

    @Test
    void aConnectionLeftHalfOpenHoldsUpOnlyItsOwnGroup() {
        commits.submit(List.of(entry("warm", clock.instant())), List.of(), PATIENT)
                .join();
        link.freeze();
        var stuck = commits.submit(List.of(entry("stuck", clock.instant())), List.of(), Duration.ofMillis(300));
        assertThatThrownBy(stuck::join).hasCauseInstanceOf(StoreUnavailableException.class);
        link.silence();
        link.thaw();

        assertThat(commits.submit(List.of(entry("next", clock.instant())), List.of(), Duration.ofSeconds(12))
                        .join())
                .hasSize(1);
    }
}
