package io.hermes.rules.engine;

/**
 * What one pod's {@link Breaker} says about an executor just now.
 *
 * @param openedAt 0 while it is closed
 * @param failedAt when the last call failed
 * @param down whether any call would fail, as opposed to failures that the events may cause
 * @param admitsUntried whether a delivery that has not failed may start
 * @param admitsRetry whether one that has failed may start
 */
public record Circuit(long openedAt, long failedAt, boolean down, boolean admitsUntried, boolean admitsRetry) {
    public static final Circuit CLOSED = new Circuit(0, 0, false, true, true);

    static final String OPEN = "CircuitOpen";

    public boolean isOpen() {
        return openedAt != 0;
    }

    public boolean admits(Delivery delivery) {
        return delivery.isUntried() ? admitsUntried : admitsRetry;
    }

    /** What has waited since before this time has seen calls fail for longer than {@code maxAge}. */
    long overdueBefore(Step step) {
        long limit = failedAt - step.maxAgeMillis();
        return isOpen() && openedAt < limit ? limit : Long.MIN_VALUE;
    }

    static String tooLong(Step step) {
        return "the target was down for longer than circuitBreaker.maxAge: "
                + step.executor().circuitBreaker().maxAge();
    }
}
