package io.hermes.runtime.simulation;

import io.hermes.rules.engine.CallResult;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An event, as a scenario describes it.
 *
 * @param key its ordering key; null makes the key's template fail
 * @param answer how a target that is well answers it; the executor z accepts every event
 */
record SentEvent(String id, @Nullable String key, CallResult.Kind answer, Set<Trait> traits) {
    enum Trait {
        REFUND,
        FLAGGED,
        /** Its answers are longer than what a trace shows. */
        LONG_ANSWERS,
        /** Its answers are longer than what Hermes reads. */
        HUGE_ANSWERS
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    String type() {
        return has(Trait.REFUND) ? "refund" : "order";
    }

    String json() {
        return "{\"id\":\"" + id + "\",\"type\":\"" + type() + "\",\"flagged\":" + has(Trait.FLAGGED)
                + (key == null ? "}" : ",\"key\":\"" + key + "\"}");
    }

    @Override
    public String toString() {
        return id
                + Config.words(traits)
                + (key == null ? " whose key fails" : key.isEmpty() ? "" : " with key " + key)
                + (answer == CallResult.Kind.SUCCEEDED ? "" : ", a bad event that gets " + Config.word(answer));
    }
}
