package io.hermes.connectors.kubernetes.watch;

import com.google.common.base.Splitter;
import io.hermes.rules.kind.Checks;
import java.util.regex.Pattern;

/** Finds the mistakes in selectors that the API server would report only once the watch runs. */
final class Selectors {
    private static final Splitter OUTSIDE_BRACKETS =
            Splitter.onPattern(",(?![^(]*\\))").trimResults();
    private static final Splitter UNESCAPED = Splitter.onPattern("(?<!\\\\),").trimResults();
    private static final Pattern LABEL = Pattern.compile(
            "!\\s*[\\w./-]+|[\\w./-]+(\\s*(==?|!=|<|>)\\s*[\\w.-]*|\\s+(in|notin)\\s*\\([\\w.,\\s-]*\\))?");
    private static final Pattern FIELD = Pattern.compile("[\\w.-]+(==?|!=).*");

    private Selectors() {}

    static void checkLabels(String selector) {
        check(selector, OUTSIDE_BRACKETS, LABEL, "team=shop, team!=shop, team in (shop, web), team or !team");
    }

    static void checkFields(String selector) {
        check(selector, UNESCAPED, FIELD, "status.phase=Failed or status.phase!=Running");
    }

    private static void check(String selector, Splitter terms, Pattern valid, String examples) {
        if (!selector.isBlank()) {
            for (String term : terms.split(selector)) {
                Checks.require(
                        valid.matcher(term).matches(), "\"" + term + "\" is not a requirement such as " + examples);
            }
        }
    }
}
