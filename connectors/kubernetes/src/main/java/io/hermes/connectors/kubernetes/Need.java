package io.hermes.connectors.kubernetes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A right that an account must have.
 *
 * @param group empty for the core API
 * @param resource the plural, as {@code jobs} or {@code pods/log}
 * @param namespace absent for all of them, and for a kind that has none
 */
public record Need(String group, String resource, @Nullable String namespace, List<String> verbs) {}
