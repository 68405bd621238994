package io.hermes.runtime.simulation;

import java.util.function.Supplier;

/** What the model holds Hermes to. */
enum Promise {
    EVERY_EVENT_IS_ACCOUNTED_FOR,
    SUCCEEDED_MEANS_DONE,
    FINISHED_ACTIONS_ARE_NOT_REPEATED,
    KEYS_ARE_STABLE,
    KEYS_ARE_DISTINCT,
    EVENTS_KEEP_THEIR_ORDER,
    CHAINS_KEEP_THEIR_ORDER,
    CALLS_FOLLOW_THE_RULES,
    ROUTES_KEEP_THEIR_ORDER,
    EVENTS_CANCEL_JUST_THEIR_KEY,
    CANCELLED_STAYS_CANCELLED,
    REQUESTS_TAKE_EFFECT,
    AN_ABORT_PUTS_BACK,
    A_CANCELLED_CALL_IS_SEEN_TO_ITS_END,
    NOTHING_DIES_WITHOUT_CAUSE,
    NOTHING_WAITS_WITHOUT_CAUSE,
    NOTHING_IS_DIVERTED_WITHOUT_CAUSE,
    RATE_LIMITS_HOLD,
    NO_CUT_ANSWER_IS_PASSED_ON,
    GROUPS_RUN_ONCE_WITH_THEIR_MEMBERS,
    ALL_ENDS;

    static final class Broken extends AssertionError {
        private static final long serialVersionUID = 1;

        final Promise promise;

        Broken(Promise promise, String detail) {
            super("broken promise: " + Config.word(promise) + ": " + detail);
            this.promise = promise;
        }
    }

    void require(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new Broken(this, otherwise.get());
        }
    }
}
