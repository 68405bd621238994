package io.hermes.runtime.store;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.Snapshot;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Lets deliveries go from a transaction straight to their executor, without a claim. */
public interface Handover {
    /** Takes nothing: all waits in the store. */
    Handover NONE = new Handover() {
        @Override
        public UnaryOperator<Delivery> offer() {
            return UnaryOperator.identity();
        }

        @Override
        public void committed(List<Lease> leased, Set<String> executorsWithWork) {}
    };

    /** The rules in force, which say when a group closes. */
    default Snapshot rules() {
        return Snapshot.of(Rules.NONE, 0);
    }

    /** Starts one transaction's offers. Given a ready delivery, the result leases it if its executor has room. */
    UnaryOperator<Delivery> offer();

    /** When the lease would end of a key's next delivery, if its executor has room for one of this size and sends it alone. */
    default OptionalLong offerSuccessor(String executor, long bytes) {
        return OptionalLong.empty();
    }

    /** Called after a confirmed commit only. */
    void committed(List<Lease> leased, Set<String> executorsWithWork);
}
