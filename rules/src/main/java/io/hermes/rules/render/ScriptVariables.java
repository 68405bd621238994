package io.hermes.rules.render;

import io.hermes.crds.executor.ScriptExecutor;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns an action's params into a script's environment variables. */
public final class ScriptVariables {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    // With one of these, whoever writes a route or sends an event could choose the code that runs.
    private static final Pattern RESERVED =
            Pattern.compile("PATH|LANG|HOME|IFS|ENV|PS4|SHELLOPTS|GCONV_PATH|(LD_|BASH|PYTHON|HERMES_).*");
    private static final int LONGEST_VALUE = 32 * 1024;

    private ScriptVariables() {}

    /**
     * Renders the params.
     *
     * @throws TemplateException if one fails, or cannot be a variable
     */
    public static Map<String, String> render(ScriptExecutor spec, Scope scope, Map<String, Template> params) {
        Map<String, String> variables = new HashMap<>();
        params.forEach((name, template) -> {
            try {
                if (RESERVED.matcher(name).matches() || spec.secretEnv().containsKey(name)) {
                    throw new IllegalArgumentException("is a reserved variable; give the param another name");
                }
                variables.put(checkName(name), checkValue(template.render(scope)));
            } catch (IllegalArgumentException e) {
                throw new TemplateException("params." + name, String.valueOf(e.getMessage()));
            }
        });
        return variables;
    }

    public static String checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("is no name for a variable; use letters, digits and _");
        }
        return name;
    }

    public static String checkValue(String value) {
        if (value.indexOf('\0') >= 0 || value.length() >= LONGEST_VALUE) {
            throw new IllegalArgumentException("holds NUL or is " + LONGEST_VALUE
                    + " characters or more, which a variable cannot be; read it from standard input");
        }
        return value;
    }
}
