package io.hermes.runtime.simulation;

import io.hermes.rules.engine.CallResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a target was sent, and how it answered.
 *
 * @param version of the rules in the pod that made it
 */
record Call(String executor, List<Item> items, CallResult.Kind result, int version) {
    /**
     * One delivery in a call.
     *
     * @param previous the earlier action's answer that its body holds
     */
    record Item(
            String event,
            String route,
            String action,
            String key,
            @Nullable String previous) {
        /** Reads a body that {@link ConfigCompiler} made the template for. */
        static Item of(Map<?, ?> body, String key) {
            return new Item(
                    (String) body.get("event"), (String) body.get("route"), (String) body.get("action"), key, (String)
                            body.get("previous"));
        }

        @Override
        public String toString() {
            return event + " " + route + "/" + action + " key " + key.substring(0, 4);
        }
    }

    @Override
    public String toString() {
        return "call to " + executor + " " + items + ": " + Config.word(result);
    }
}
