package io.hermes.rules.admit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.Kinds;
import io.hermes.rules.manifest.Problem;
import io.hermes.rules.template.Spelling;
import java.util.List;

/** Checks the params that an action gives to an executor, by the descriptor of the executor's kind. */
final class ParamChecks {
    private ParamChecks() {}

    static List<Problem> of(String field, JsonNode params, JsonNode executor) {
        Checks checks = new Checks(params);
        Kinds.EXECUTORS.in(executor).stream().findFirst().ifPresent(kind -> {
            JsonNode settings = executor.path(kind.name());
            params.forEachEntry((name, value) -> checks.attempt(field + "." + name, () -> {
                requireKnown(kind, name);
                kind.checkParam(settings, name, value.asText());
            }));
            checks.attempt(field, () -> kind.checkParams(settings, params));
        });
        return checks.problems();
    }

    private static void requireKnown(ExecutorKind<?> kind, String name) {
        List<String> known = kind.params();
        if (known.stream().noneMatch(param -> matches(param, name))) {
            throw new IllegalArgumentException("an executor of kind " + kind.name() + " has no such param; "
                    + (known.isEmpty() ? "it takes none" : Spelling.suggest(name, known)));
        }
    }

    private static boolean matches(String param, String name) {
        return param.endsWith("*")
                ? name.length() >= param.length() && name.startsWith(param.substring(0, param.length() - 1))
                : param.equals(name);
    }
}
