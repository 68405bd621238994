package io.hermes.rules.engine;

/**
 * What a delivery is to do.
 *
 * @param fallback whether the executor is the action's fallback
 */
public record Task(String route, String action, String executor, boolean fallback) {
    public Task on(String otherExecutor, boolean asFallback) {
        return new Task(route, action, otherExecutor, asFallback);
    }
}
