package io.hermes.runtime.health;

import java.util.Locale;

/** Counts as a message gives them. */
final class Words {
    private Words() {}

    static String count(long n, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", n, n == 1 ? one : many);
    }
}
