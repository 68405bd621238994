package io.hermes.runtime.collect.timer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Message;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.MemoryIntake;
import io.hermes.testkit.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimerSourceTest {
    private final ManualClock clock = new ManualClock(Instant.parse("2027-01-01T00:10:00Z"));
    private final MemoryIntake intake = new MemoryIntake();

    @Test
    void aNewTimerWaitsForItsFirstInstantAndSendsItsPayload() throws Exception {
        Feed timer = start("every: 1h, payload: {job: report}");
        assertThat(fired()).isEmpty();

        clock.set(Instant.parse("2027-01-01T01:00:00.2Z"));
        intake.drain(timer);

        assertThat(fired()).containsExactly("2027-01-01T01:00:00Z");
        assertThat(intake.texts()).containsExactly("{\"job\":\"report\"}");
    }

    @ParameterizedTest
    @CsvSource({"All, 01 02 03 04", "Last, 03 04", "None, 04"})
    void catchUpDecidesWhichMissedInstantsFire(String catchUp, String hours) throws Exception {
        start("every: 1h, catchUp: " + catchUp);

        clock.advance(Duration.ofHours(3));
        Feed restarted = start("every: 1h, catchUp: " + catchUp);
        clock.set(Instant.parse("2027-01-01T04:00:00Z"));
        intake.drain(restarted);

        assertThat(fired()).map(id -> id.substring(11, 13)).containsExactly(hours.split(" ", -1));
    }

    @Test
    void catchingUpStopsAtTheLatestThousand() throws Exception {
        start("every: 1m, catchUp: All");

        clock.advance(Duration.ofDays(365).plusSeconds(30));
        start("every: 1m, catchUp: All");

        assertThat(fired()).hasSize(TimerSource.MAX_CATCH_UP).endsWith("2028-01-01T00:10:00Z");
    }

    @Test
    void aRestartRepeatsNothingEvenWhenTheIdsHaveExpired() throws Exception {
        Feed timer = start("schedule: '@daily'");
        clock.advance(Duration.ofDays(1));
        intake.drain(timer);

        intake.forgetIds();
        start("schedule: '@daily'");

        assertThat(fired()).containsExactly("2027-01-02T00:00:00Z");
    }

    @Test
    void aChangedScheduleHasNothingToCatchUpWith() throws Exception {
        start("schedule: '@yearly', catchUp: All");

        clock.advance(Duration.ofDays(30));
        start("schedule: '@hourly', catchUp: All");

        assertThat(fired()).isEmpty();
    }

    @Test
    void aClockThatIsSetBackRepeatsNothing() throws Exception {
        Feed timer = start("every: 1h");
        clock.advance(Duration.ofHours(1));
        intake.drain(timer);
        intake.forgetIds();

        clock.advance(Duration.ofHours(-1));
        intake.drain(timer);
        clock.advance(Duration.ofHours(1));
        intake.drain(timer);

        assertThat(fired()).containsExactly("2027-01-01T01:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"2026-12-24T00:10:00Z", "2027-01-09T00:10:00Z"})
    void aMachinesWrongTimeBeforeTheStoreIsReachedChangesNothing(Instant machineTime) throws Exception {
        clock.set(machineTime);
        var spec =
                rules("every: 1h, catchUp: All").collector("tick").orElseThrow().timer();
        var source = new TimerSource("tick", spec, intake, clock);

        clock.set(Instant.parse("2027-01-01T00:10:00Z"));
        Feed timer = source.open();
        intake.drain(timer);
        clock.advance(Duration.ofHours(1));
        intake.drain(timer);

        assertThat(fired()).containsExactly("2027-01-01T01:00:00Z");
    }

    @Test
    void aBadScheduleIsRefusedBeforeItRuns() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rules("schedule: '0 25 * * *'"))
                .withMessageContaining("\"0 25 * * *\" is not a schedule");
    }

    private Feed start(String fields) throws Exception {
        var spec = rules(fields).collector("tick").orElseThrow().timer();
        Feed feed = new TimerSource("tick", spec, intake, clock).open();
        intake.drain(feed);
        return feed;
    }

    private static Rules rules(String fields) {
        return Rules.parse(
                "{apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: tick}, spec: {timer: {%s}}}"
                        .formatted(fields));
    }

    private List<String> fired() {
        return intake.stored().stream().map(Message::id).toList();
    }
}
