package io.hermes.runtime.collect.timer;

import com.google.common.collect.Comparators;
import io.hermes.crds.collector.TimerCollector;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.timer.Schedule;
import io.hermes.runtime.collect.poll.Batch;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.collect.poll.Source;
import io.hermes.runtime.intake.Cursor;
import io.hermes.runtime.intake.Intake;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A timer. Every pod offers every instant with the instant as its id, and the store keeps the first. */
public final class TimerSource implements Source {
    static final int MAX_CATCH_UP = 1000;

    private static final String CURSOR = "timer";
    private static final Duration MAX_LATENESS = Duration.ofMinutes(1);
    // The collector that this one replaces may not have reached its last instant.
    private static final Duration HANDOVER = Duration.ofSeconds(1);
    // Sleeping is measured on another clock than the schedule, which may be set meanwhile.
    private static final Duration LONGEST_SLEEP = Duration.ofMillis(250);

    private final String name;
    private final Intake intake;
    private final Clock clock;
    private final Schedule schedule;
    private final String scheduleText;
    private final int catchUp;
    private final byte[] payload;
    private final long startedNanos = System.nanoTime();
    private Instant started;

    public TimerSource(String name, TimerCollector spec, Intake intake, Clock clock) {
        this.name = name;
        this.intake = intake;
        this.clock = clock;
        schedule = Schedule.of(spec);
        scheduleText = " " + Objects.requireNonNullElse(spec.every(), spec.schedule() + " " + spec.timeZone());
        catchUp = switch (spec.catchUp()) {
            case All -> MAX_CATCH_UP;
            case Last -> 1;
            case None -> 0;
        };
        payload = Body.json(spec.payload() == null ? Map.of() : spec.payload()).bytes();
        started = clock.instant();
    }

    @Override
    public Feed open() {
        Optional<String> cursor = intake.cursor(name, CURSOR);
        // The store has answered, so the clock is now the database's. At the start it may have been this machine's.
        Instant startedByThisClock = clock.instant().minusNanos(System.nanoTime() - startedNanos);
        if (Duration.between(started, startedByThisClock).abs().compareTo(HANDOVER) > 0) {
            started = startedByThisClock;
        }
        // What another schedule would have fired in the past was never due.
        return new Ticks(
                cursor.filter(saved -> saved.substring(saved.indexOf(' ')).equals(scheduleText))
                        .map(saved -> Instant.parse(saved.substring(0, saved.indexOf(' ')))));
    }

    @Override
    public Trouble explain(Exception failure) {
        return new Trouble("TimerFailed", "The timer cannot go on: " + failure);
    }

    /** The instants to fire: those that are on time, after as many missed ones as {@code catchUp} allows. */
    private List<Instant> due(Instant after, Instant now) {
        Instant missedUntil = Comparators.max(started.minus(HANDOVER), now.minus(MAX_LATENESS));
        List<Instant> due = new ArrayList<>(schedule.latest(catchUp, after, Comparators.min(missedUntil, now)));
        due.addAll(schedule.latest(MAX_CATCH_UP, Comparators.max(after, missedUntil), now));
        return due;
    }

    private Message message(Instant instant) {
        return Message.of(Body.of(payload, Body.JSON))
                .withId(instant.toString())
                .withHeaders(Map.of("scheduled-at", instant.toString()));
    }

    private final class Ticks implements Feed {
        private Instant firedUntil;
        private Instant next;
        private boolean saved;

        Ticks(Optional<Instant> cursor) {
            firedUntil = cursor.orElse(started);
            next = schedule.next(firedUntil);
            saved = cursor.isPresent();
        }

        @Override
        public Batch poll() {
            Instant now = clock.instant();
            List<Instant> due = List.of();
            if (!now.isBefore(next)) {
                due = due(firedUntil, now);
                firedUntil = now;
                next = schedule.next(now);
            } else if (saved) {
                return Batch.nothingFor(Comparators.min(Duration.between(now, next), LONGEST_SLEEP));
            }
            saved = true;
            return Batch.of(
                    due.stream().map(TimerSource.this::message).toList(),
                    new Cursor(CURSOR, firedUntil + scheduleText));
        }
    }
}
