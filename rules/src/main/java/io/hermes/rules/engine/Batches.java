package io.hermes.rules.engine;

/** Decides which deliveries share a call. */
public final class Batches {
    private Batches() {}

    /** Whether a delivery may join a call that holds {@code size} others. Those of a failed batch keep to themselves. */
    public static boolean mayJoin(Delivery first, int size, Delivery next, int maxSize) {
        return size < Math.min(maxSize, first.batchLimit()) && next.batchLimit() == first.batchLimit();
    }

    /** Keeps one call from holding both an event with hidden fields and a chain that could show the call's answer. */
    public static final class Privacy {
        private boolean hides;
        private boolean shows;

        /** Counts the delivery in, unless it must wait for the next call. The first is always admitted. */
        public boolean admit(Delivery delivery, boolean hidesFields) {
            boolean showsAnswer = !hidesFields && delivery.progress().continues();
            if ((hidesFields && shows) || (showsAnswer && hides)) {
                return false;
            }
            hides |= hidesFields;
            shows |= showsAnswer;
            return true;
        }
    }
}
