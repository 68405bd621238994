package io.hermes.runtime.execute.script;

import io.hermes.crds.executor.ScriptExecutor;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.ScriptVariables;
import io.hermes.rules.template.TemplateException;
import io.hermes.runtime.execute.Call;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;

/** A script's variables. Of Hermes's own, which hold its database URL and tokens, it gets only PATH. */
final class ScriptEnvironment {
    private static final Charset CHARSET = Runtime.version().feature() < 18
            ? Charset.defaultCharset()
            : Charset.forName(System.getProperty("native.encoding"));

    private final ScriptExecutor spec;
    private final Map<String, String> fixed = new HashMap<>();

    ScriptEnvironment(ScriptExecutor spec, Secrets secrets) {
        this.spec = spec;
        fixed.put("PATH", System.getenv().getOrDefault("PATH", "/usr/local/bin:/usr/bin:/bin"));
        fixed.put("LANG", "C.UTF-8");
        spec.secretEnv().forEach((name, ref) -> {
            try {
                fixed.put(ScriptVariables.checkName(name), checkCharset(ScriptVariables.checkValue(secrets.text(ref))));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("secretEnv." + name + " " + e.getMessage(), e);
            }
        });
    }

    /** The fixed variables and the action's params. */
    Map<String, String> withParams(Call call) {
        Map<String, String> variables = new HashMap<>(fixed);
        ScriptVariables.render(spec, call.scope(), call.params()).forEach((name, value) -> {
            try {
                variables.put(name, checkCharset(value));
            } catch (IllegalArgumentException e) {
                throw new TemplateException("params." + name, String.valueOf(e.getMessage()));
            }
        });
        return variables;
    }

    /** Also what HTTP targets are told in headers. */
    Map<String, String> withEvent(Call call) {
        Map<String, String> variables = withParams(call);
        Map.of(
                        "HERMES_EVENT_ID", call.event().id(),
                        "HERMES_EVENT_TYPE", call.event().type(),
                        "HERMES_SOURCE", call.event().source(),
                        "HERMES_IDEMPOTENCY_KEY", call.idempotencyKey(),
                        "HERMES_ATTEMPT", Integer.toString(call.attempt()))
                .forEach(variables::put);
        return variables;
    }

    private static String checkCharset(String value) {
        if (!CHARSET.newEncoder().canEncode(value)) {
            throw new IllegalArgumentException("cannot be written in " + CHARSET + "; run Hermes with LANG=C.UTF-8");
        }
        return value;
    }
}
