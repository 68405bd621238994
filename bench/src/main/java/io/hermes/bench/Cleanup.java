package io.hermes.bench;

import io.hermes.testkit.Postgres;

/** Leaves nothing running when a benchmark ends, also by Ctrl-C. */
public final class Cleanup {
    private Cleanup() {}

    /** The server has left the process tree, so it is named. */
    public static Postgres atExit(Postgres postgres) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            postgres.close();
        }));
        return postgres;
    }
}
