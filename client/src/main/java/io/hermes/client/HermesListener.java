package io.hermes.client;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code void} method that {@link HermesAgent#listen} calls with the events of a queue. Its one parameter is
 * {@code T} or {@code Delivery<T>}, or with {@link #batch} a {@code List} of either.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface HermesListener {
    /** The name of a HermesExecutor of the kind {@code queue}, or {@code NAMESPACE/NAME} in an attached namespace. */
    String queue();

    /**
     * The topics that the method takes. One that ends in {@code *} stands for all that start so. Without any, it takes
     * those that no other method of its queue names.
     */
    String[] topic() default {};

    /** Whether the method takes all the events that are ready, up to {@link #batchSize}. */
    boolean batch() default false;

    /** The most events in a batch, up to 1,000. */
    int batchSize() default 200;

    /** How long a batch's first event waits for the batch to fill. */
    String batchWait() default "0ms";

    /** How many calls may be unsettled at once, for each runtime. */
    int concurrency() default 1;

    /** How often a call that throws is repeated here before its events go back to Hermes. */
    int retries() default 2;

    /** The wait before a local retry. */
    String retryDelay() default "200ms";

    /** How long leases are extended for. After it, the call is interrupted and its events go back to Hermes. */
    String timeout() default "5m";

    /** Whether returning leaves the events unsettled until {@link Delivery#ack} is called. */
    boolean manualAck() default false;

    /**
     * Whether the method runs in a transaction that also remembers the event, so that its work in that database happens
     * once. It may take the transaction's {@code Connection} as a second parameter.
     */
    boolean inbox() default false;
}
