package io.hermes.runtime.broker;

import org.jspecify.annotations.Nullable;

/** A fault for which the client library has no exception, such as a code in an answer. */
public final class BrokerRefusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Fault fault;

    public BrokerRefusal(Fault fault, String detail) {
        super(detail, null, false, false);
        this.fault = fault;
    }

    /** For {@link Broker#recognise}. */
    public static @Nullable Fault faultOf(Throwable failure) {
        return failure instanceof BrokerRefusal refusal ? refusal.fault : null;
    }
}
