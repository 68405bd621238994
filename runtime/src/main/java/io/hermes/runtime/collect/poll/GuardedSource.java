package io.hermes.runtime.collect.poll;

import io.hermes.crds.report.Trouble;
import io.hermes.runtime.net.HostGuard;

/** A source that connects only if the guard allows its hosts. */
public record GuardedSource(Source source, HostGuard guard) implements Source {
    @Override
    public Feed open() throws Exception {
        guard.checkHosts(source.hosts());
        return source.open();
    }

    @Override
    public Trouble explain(Exception failure) {
        return source.explain(failure);
    }

    @Override
    public void shutDown() {
        source.shutDown();
    }
}
