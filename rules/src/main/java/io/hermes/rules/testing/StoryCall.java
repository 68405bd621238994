package io.hermes.rules.testing;

import io.hermes.rules.engine.Attempt;
import io.hermes.rules.explain.Preview;
import org.jspecify.annotations.Nullable;

/** One call that was made in a story. Times are milliseconds since the story's start. */
final class StoryCall {
    /** How a call ended. Only something that runs outside, such as a Job, can be stopped. */
    enum Outcome {
        unfinished,
        succeeded,
        retried,
        failed,
        stopped
    }

    private final long at;
    private final String route;
    private final Preview request;
    private Outcome outcome = Outcome.unfinished;
    private long endedAt = -1;

    StoryCall(long at, String route, Preview request) {
        this.at = at;
        this.route = route;
        this.request = request;
    }

    long at() {
        return at;
    }

    String route() {
        return route;
    }

    Preview request() {
        return request;
    }

    Outcome outcome() {
        return outcome;
    }

    long endedAt() {
        return endedAt;
    }

    /** Takes the engine's record of it, or null if it was stopped. */
    void end(long time, @Nullable Attempt attempt) {
        endedAt = time;
        outcome = attempt == null
                ? Outcome.stopped
                : switch (attempt.outcome()) {
                    case SUCCEEDED -> Outcome.succeeded;
                    case RETRY -> Outcome.retried;
                    default -> Outcome.failed;
                };
    }

    @Override
    public String toString() {
        return route + "/" + request.name() + " at " + StoryTime.text(at);
    }
}
