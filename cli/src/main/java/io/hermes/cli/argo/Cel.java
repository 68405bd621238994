package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes pieces of CEL. */
final class Cel {
    /** Stands where something could not be carried over. It is no name, so that {@code hermes validate} refuses it. */
    static final String MISSING = "NOT_IMPORTED";

    private static final int MAX_LENGTH = 8192;
    private static final Pattern STRING = Pattern.compile("r\"[^\"]*+\"|\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Set<String> RESERVED = Set.of(
            "true",
            "false",
            "null",
            "in",
            "as",
            "break",
            "const",
            "continue",
            "else",
            "for",
            "function",
            "if",
            "import",
            "let",
            "loop",
            "package",
            "namespace",
            "return",
            "var",
            "void",
            "while");

    private Cel() {}

    static String quote(String text) {
        return TextNode.valueOf(text).toString();
    }

    /** Some translations repeat their argument, so a chain of them would double with each link. */
    static String bounded(String cel) {
        if (cel.length() > MAX_LENGTH) {
            throw new NotImported(
                    "in CEL this would have more than 8,192 characters; write it by hand, in fewer steps");
        }
        return cel;
    }

    static boolean isName(String name) {
        return name.matches("[A-Za-z_]\\w*") && !RESERVED.contains(name);
    }

    /** The expression, in parentheses unless it can stand beside any operator. */
    static String operand(String cel) {
        int depth = 0;
        for (char c : STRING.matcher(cel).replaceAll("s").toCharArray()) {
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            if (depth == 0 && " !-".indexOf(c) >= 0) {
                return "(" + cel + ")";
            }
        }
        return cel;
    }

    static String call(String target, String function, String... arguments) {
        return operand(target) + "." + function + "(" + String.join(", ", arguments) + ")";
    }

    static String choice(Clause condition, String then, String otherwise) {
        return condition.equals(Clause.ALWAYS)
                ? then
                : condition.equals(Clause.NEVER)
                        ? otherwise
                        : condition.cel() + " ? " + operand(then) + " : " + otherwise;
    }
}
