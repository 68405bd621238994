package io.hermes.cli.argo;

import com.google.common.base.Ascii;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Gives resources names that Kubernetes accepts, each once in its namespace. */
final class Names {
    private static final int MAX_LENGTH = 63;

    private final Set<String> taken = new HashSet<>();

    String claim(String namespace, String wanted) {
        String name = label(wanted, MAX_LENGTH);
        for (int n = 2; !taken.add(namespace + "/" + name); n++) {
            name = label(wanted, MAX_LENGTH - 1 - String.valueOf(n).length()) + "-" + n;
        }
        return name;
    }

    static String label(String wanted) {
        return label(wanted, MAX_LENGTH);
    }

    private static String label(String wanted, int length) {
        String words =
                wanted.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceFirst("^-", "");
        String label = Ascii.truncate(words, length, "").replaceFirst("-$", "");
        return label.isEmpty() ? "imported" : label;
    }
}
