package io.hermes.runtime.execute;

import io.hermes.rules.engine.Run;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The side of an executor that starts {@link Run}s, and looks after them. Any pod may be asked about any run, at any
 * time and more than once. Its methods may block, and report a target's failures in what they return.
 */
public interface Runner {
    /**
     * A run that is ready to start.
     *
     * @param starter starts it, or finds that an earlier attempt has, in less than {@link Run#DOUBT_MILLIS}
     */
    record Launch(Run.Target target, Supplier<Launched> starter) {
        public Launched start() {
            return starter.get();
        }
    }

    /** What a start did. */
    enum Effect {
        STARTED,
        /** An earlier attempt had started it. */
        FOUND,
        NONE,
        /** The answer was lost. */
        UNKNOWN
    }

    /** How a start ended. The outcome is a success if the run is there. */
    record Launched(Effect effect, Outcome outcome) {}

    /**
     * What a look found.
     *
     * @param state a word for people, which holds no event data
     * @param outcome how the attempt ends, if it ends on this
     * @param watched whether {@link #onChange} will tell of its end, so that it needs few looks
     */
    record Sight(Run.Phase phase, String state, Outcome outcome, boolean watched) {}

    /**
     * Renders the run that has this id, and sends nothing.
     *
     * @throws io.hermes.rules.template.TemplateException if a template fails
     * @throws io.hermes.rules.render.RefusedException if the call is refused for good
     */
    Launch prepare(Call call, String id);

    /** An overdue run that still goes on is about to be stopped, so the outcome should say what holds it up. */
    Sight look(Run run, boolean overdue);

    /** Asks for it to be stopped. Gives {@code ABSENT} once it is gone, {@code RUNNING} until then, or {@code UNKNOWN}. */
    Run.Phase stop(Run run);

    /** Sets who is told the id of a run that deserves a look. */
    void onChange(Consumer<String> listener);
}
