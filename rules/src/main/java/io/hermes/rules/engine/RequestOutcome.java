package io.hermes.rules.engine;

/** What came of a person's request for one event. */
public enum RequestOutcome {
    WAITING(Effect.NONE_YET, "waiting to be delivered"),
    DELIVERED(Effect.CHANGED, "delivered"),
    RESENT(Effect.CHANGED, "had succeeded, and went out again under new idempotency keys"),
    DEAD(Effect.CHANGED, "failed, and dead now"),
    RETRYING(Effect.CHANGED, "failed again, with retries left"),
    REROUTED(Effect.CHANGED, "matched afresh, with nothing to send"),
    REREAD(Effect.CHANGED, "read again, and stored as new events"),
    GOES_ON(Effect.CHANGED, "already begun at the abort, and going on"),
    CANCELLED_LATER(Effect.CHANGED, "cancelled before delivery"),
    CANCELLED(Effect.CHANGED, "cancelled"),
    CANCELLED_DURING_CALL(
            Effect.CHANGED, "cancelled during a call, which counts as a success if the target accepts it"),
    ERASED(Effect.CHANGED, "erased"),
    PUT_BACK(Effect.NONE_YET, "put back as before"),
    CHANGED_SINCE(Effect.LEFT_ALONE, "changed after the count, as by someone else's replay"),
    ALREADY_SUCCEEDED(Effect.LEFT_ALONE, "already succeeded"),
    ALREADY_PENDING(Effect.LEFT_ALONE, "already on the way"),
    ALREADY_CANCELLED(Effect.LEFT_ALONE, "already cancelled"),
    ALREADY_ERASED(Effect.LEFT_ALONE, "already erased"),
    CALL_UNDER_WAY(Effect.LEFT_ALONE, "with a call under way; try again when it has ended"),
    NO_ROUTE(Effect.LEFT_ALONE, "matched by no route in force"),
    SAME_ROUTES(Effect.LEFT_ALONE, "matched by the same routes as before, with nothing left to send"),
    NO_SUCH_DELIVERY(Effect.LEFT_ALONE, "without a delivery that the filter names"),
    UNDECODABLE(Effect.LEFT_ALONE, "undecodable; fix the collector, then reroute"),
    NEEDS_REROUTE(Effect.LEFT_ALONE, "too costly to match on arrival; reroute instead"),
    NEWER_RULES(Effect.LEFT_ALONE, "planned by newer rules than this pod has; try again after the rollout"),
    GONE(Effect.LEFT_ALONE, "no longer stored");

    /** How an outcome counts in a job's progress. */
    public enum Effect {
        NONE_YET,
        CHANGED,
        LEFT_ALONE
    }

    private final Effect effect;
    private final String text;

    RequestOutcome(Effect effect, String text) {
        this.effect = effect;
        this.text = text;
    }

    public Effect effect() {
        return effect;
    }

    /** Reads well after any number, as in "3 already succeeded". */
    public String text() {
        return text;
    }
}
