package io.hermes.runtime.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.rules.engine.CallResult;
import io.hermes.rules.engine.CallResult.Kind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decides how the targets answer. An answer is text between angle brackets, so that one which was cut shows. */
final class Targets {
    private static final byte[] LONG = padded(17 << 10);
    private static final byte[] HUGE = padded(CallResult.LARGEST_ANSWER + 100);
    private static final byte[] HUGE_AS_READ = Arrays.copyOf(HUGE, CallResult.LARGEST_ANSWER + 1);

    private final Map<String, Kind> answers = new HashMap<>();
    private final Map<String, SentEvent> events = new HashMap<>();
    private boolean healed;

    void follow(Move move) {
        if (move instanceof Move.Send send) {
            events.put(send.event().id(), send.event());
        } else if (move instanceof Move.SetTarget set) {
            answers.put(set.executor(), set.answer());
        } else if (move instanceof Move.Heal) {
            answers.clear();
            healed = true;
        }
    }

    boolean isWell(String executor) {
        return answers.getOrDefault(executor, Kind.SUCCEEDED) == Kind.SUCCEEDED;
    }

    /** One bad event fails its whole batch. */
    Kind result(String executor, List<Call.Item> items) {
        if (!isWell(executor)) {
            return answers.get(executor);
        }
        return items.stream()
                .map(item -> resultWhenWell(executor, item.event()))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    Kind resultWhenWell(String executor, String event) {
        return healed || executor.equals("z")
                ? Kind.SUCCEEDED
                : events.get(event).answer();
    }

    /** The answer as a target sends it or, with {@code asRead}, as much of it as an executor reads. */
    byte[] answer(Call call, boolean asRead) {
        Call.Item first = call.items().get(0);
        SentEvent event = events.get(first.event());
        if (call.items().size() > 1) {
            return "<batch>".getBytes(UTF_8);
        } else if (event.has(SentEvent.Trait.HUGE_ANSWERS)) {
            return asRead ? HUGE_AS_READ : HUGE;
        }
        return event.has(SentEvent.Trait.LONG_ANSWERS)
                ? LONG
                : ("<" + first.event() + " " + first.action() + ">").getBytes(UTF_8);
    }

    static boolean isWhole(String answer) {
        return answer.isEmpty() || answer.endsWith(">");
    }

    private static byte[] padded(int length) {
        return ("<" + "-".repeat(length) + ">").getBytes(UTF_8);
    }
}
