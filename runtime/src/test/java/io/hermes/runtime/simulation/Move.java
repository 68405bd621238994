package io.hermes.runtime.simulation;

import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.rules.engine.Input;
import io.hermes.rules.engine.Task;
import org.jspecify.annotations.Nullable;

/** One step of a scenario. Each can be made in any state, if only to no effect. */
sealed interface Move {
    /** A second send with the same id is a duplicate. */
    record Send(int pod, SentEvent event) implements Move {
        @Override
        public String toString() {
            return "pod " + pod + " receives " + event;
        }
    }

    /** Time passes. The pods that are awake work, and their calls end at once. */
    record Wait(long seconds) implements Move {
        @Override
        public String toString() {
            return "the pods work for " + seconds + " s";
        }
    }

    record StartCalls(int pod) implements Move {
        @Override
        public String toString() {
            return "pod " + pod + " starts the calls that are due";
        }
    }

    record EndCalls(int pod) implements Move {
        @Override
        public String toString() {
            return "the calls of pod " + pod + " end";
        }
    }

    /** From now on the target gives every call this result. With {@code SUCCEEDED} it is well. */
    record SetTarget(String executor, CallResult.Kind answer) implements Move {
        @Override
        public String toString() {
            return "the target of " + executor
                    + (answer == CallResult.Kind.SUCCEEDED ? " is well" : " gives " + Config.word(answer));
        }
    }

    record Heal() implements Move {
        @Override
        public String toString() {
            return "all targets are well, and accept every event";
        }
    }

    record Crash(int pod) implements Move {
        @Override
        public String toString() {
            return "pod " + pod + " crashes, and starts again with the newest rules";
        }
    }

    record Pause(int pod) implements Move {
        @Override
        public String toString() {
            return "pod " + pod + " freezes";
        }
    }

    record Resume(int pod) implements Move {
        @Override
        public String toString() {
            return "pod " + pod + " thaws";
        }
    }

    /** An edit, which reaches one pod or, given null, all that are awake. */
    record Apply(Edit edit, @Nullable Integer pod) implements Move {
        @Override
        public String toString() {
            return edit.description() + (pod == null ? "" : ", on pod " + pod + " only");
        }
    }

    record FinishRollout() implements Move {
        @Override
        public String toString() {
            return "the newest rules reach the other pods";
        }
    }

    /** What a person asks for one event. A replay or a cancellation may be narrowed to a route or an executor.
     *
     * @param aborted whether they abort the replay or the reroute before anything is sent
     */
    record Request(
            int pod,
            Kind kind,
            String event,
            @Nullable String route,
            @Nullable String executor,
            boolean aborted) implements Move {
        enum Kind {
            REPLAY,
            REROUTE,
            REROUTE_EVEN_IF_CANCELLED,
            CANCEL,
            ERASE
        }

        boolean selects(Task task) {
            return (route == null || route.equals(task.route()))
                    && (executor == null || executor.equals(task.executor()));
        }

        Input input() {
            var filter = new DeliveryFilter(route, executor, null, true, any -> true);
            return switch (kind) {
                case REPLAY -> new Input.Replay(filter);
                case REROUTE -> new Input.Reroute(false);
                case REROUTE_EVEN_IF_CANCELLED -> new Input.Reroute(true);
                case CANCEL -> new Input.Cancel(filter, "someone");
                case ERASE -> new Input.Erase("someone");
            };
        }

        @Override
        public String toString() {
            return Config.word(kind) + " " + event + (route == null ? "" : " for route " + route)
                    + (executor == null ? "" : " for executor " + executor) + ", through pod " + pod
                    + (aborted ? ", and abort" : "");
        }
    }
}
