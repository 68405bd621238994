package io.hermes.rules.testing;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Task;
import io.hermes.rules.explain.SupposedAnswer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a story's targets answer, and how long they take. Unless it says otherwise, they succeed at once. */
final class StoryAnswers {
    /** An answer that is null is a success about which nothing more is said. */
    record Reply(long takes, @Nullable SupposedAnswer answer) {}

    private final TestCase test;
    private final Rules rules;
    private final JsonNode answers;
    private final int[] given;

    StoryAnswers(TestCase test, Rules rules) {
        this.test = test;
        this.rules = rules;
        answers = test.spec().path("answers");
        given = new int[answers.size()];
    }

    /** Takes the first answer for this task that is not used up. */
    Reply next(Task task) {
        for (int i = 0; i < given.length; i++) {
            JsonNode answer = answers.get(i);
            if (isFor(answer, task) && given[i] < answer.path("times").asInt(Integer.MAX_VALUE)) {
                given[i]++;
                boolean says = answer.has("status") || answer.has("headers") || answer.has("body");
                return new Reply(
                        StoryTime.parse(answer.path("takes")),
                        says ? test.answer(test.field() + ".answers[" + i + "]", answer) : null);
            }
        }
        return new Reply(0, null);
    }

    /** One that no call took most often has a misspelt name, and the story then shows less than it seems to. */
    List<String> unused() {
        return IntStream.range(0, given.length)
                .filter(i -> given[i] == 0)
                .mapToObj(i -> "answers[" + i + "] is given to no call")
                .toList();
    }

    private boolean isFor(JsonNode answer, Task task) {
        return answer.path("action").asText(task.action()).equals(task.action())
                && names(answer.path("route"), task.route())
                && names(answer.path("executor"), task.executor());
    }

    private boolean names(JsonNode written, String stored) {
        return written.isMissingNode() || test.stored(rules, written.asText()).equals(stored);
    }
}
